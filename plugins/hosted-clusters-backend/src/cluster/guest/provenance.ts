import {
  isManaged,
  type KubeObject,
} from 'backstage-plugin-hosted-clusters-node/internal';

const FIELD_MANAGER = 'hosted-clusters';

/** On an object of an administrator's manifest, with the value `true`: it did not exist until the portal applied it. */
export const CREATED_ANNOTATION = 'hosted-clusters/created';

interface Writer {
  manager?: string;
  operation?: string;
  subresource?: string;
  time?: string;
  fieldsV1?: object;
}

function writersOf({ metadata }: KubeObject): Writer[] {
  return (metadata as { managedFields?: Writer[] }).managedFields ?? [];
}

const isOurApply = ({ manager, operation }: Writer): boolean =>
  manager === FIELD_MANAGER && operation === 'Apply';

/** Those who have written an object beside the portal, leaving out reports of its status. */
export function otherWriters(object: KubeObject): Writer[] {
  return writersOf(object).filter(
    ({ manager, subresource }) => manager !== FIELD_MANAGER && !subresource,
  );
}

/** The server's record of who wrote an object outlives a label that someone takes off. */
export function wasAppliedByUs(object: KubeObject): boolean {
  return writersOf(object).some(isOurApply);
}

/** The keys of such a Secret's `data` have no manager, so no apply removes one until they have been applied as `data`. */
export function wasAppliedAsStringData(object: KubeObject): boolean {
  return writersOf(object)
    .filter(isOurApply)
    .some(({ fieldsV1 = {} }) => 'f:stringData' in fieldsV1);
}

/** Whether the portal brought an object into being. Without a mark, the server must show its apply as the first write. */
export function wasCreatedByUs(object: KubeObject): boolean {
  const { annotations, creationTimestamp = '' } = object.metadata;
  const others = otherWriters(object);
  const ours = writersOf(object).find(isOurApply);
  return (
    isManaged(object) ||
    annotations?.[CREATED_ANNOTATION] === 'true' ||
    (ours !== undefined &&
      others.every(
        ({ time = '' }) =>
          ours.time === creationTimestamp && time > creationTimestamp,
      ))
  );
}
