import { freezeBootstrap } from '../bootstrap/FrozenBootstrap';
import { mergePatches } from '../manifests/mergePatches';
import {
  ANNOTATIONS,
  composePatches,
  readRecord,
  type Manifest,
  type MergePatch,
} from '../objects';
import { digest } from './digest';
import { valueAt, type Field } from './Field';
import { isOfPool } from './fieldKinds';
import { contentsToRead, isEmpty, liveObject, poolOf } from './liveValues';
import type { LiveCluster } from './LivingCluster';

/** What gives a cluster some fields. */
export interface Writes {
  cluster: MergePatch;
  /** By the NodePool's name. */
  pools: Record<string, MergePatch>;
  /** Secrets and ConfigMaps, to be made before the patch that names them. */
  parts: Manifest[];
}

/** Others write here too, or the CRD requires the object even when it is empty. */
const NEVER_REMOVED = ['labels', 'annotations', 'sshKey'];

const nested = (path: string[], value: unknown): MergePatch =>
  path.reduceRight((inner, step) => ({ [step]: inner }), value) as MergePatch;

/** A removal takes along the objects that it leaves empty, since an empty reference is not the same as none. */
export function patchOf(object: unknown, fields: Field[]): MergePatch {
  const patch = fields
    .map(({ path, value }) => nested(path, value ?? null))
    .reduce(composePatches, {});
  const outcome = mergePatches(Object(object), patch);
  return fields
    .filter(({ value }) => value === undefined)
    .map(({ path }) => {
      const depth = path.findIndex(
        (step, index) =>
          index > 0 &&
          !NEVER_REMOVED.includes(step) &&
          isEmpty(valueAt(outcome, path.slice(0, index + 1))),
      );
      return depth < 0 ? {} : nested(path.slice(0, depth + 1), null);
    })
    .reduce(composePatches, patch);
}

/** The guest's present settings, with some of their pieces replaced. */
function bootstrapPart(live: LiveCluster, fields: Field[]): Manifest {
  const { name, namespace = '' } = live.hostedCluster.metadata;
  const {
    admission = [],
    owners,
    bootstrap,
  } = Object.assign(
    Object(liveObject(live, 'guest')),
    ...fields.map(({ path: [piece], value }) => ({ [piece]: value })),
  );
  return freezeBootstrap(
    { name, namespace },
    { format: 1, admission, ...bootstrap, owners },
  );
}

/** Workers notice a part only by a new name, so each is named after its content. */
export function toWrites(live: LiveCluster, fields: Field[]): Writes {
  const { hostedCluster, now } = live;
  const record = readRecord(hostedCluster);
  // A part whose time is up may be deleted at any moment, and one in use may have been edited.
  const spent = [
    ...(record.parts?.unused ?? []).filter(
      ({ until }) => Date.parse(until) <= now.getTime(),
    ),
    ...contentsToRead(hostedCluster),
    // Under this name, a sync that takes back an unfinished one would count as applied, and remove nothing.
    { name: record.bootstrapApplied },
  ].map(({ name }) => name);
  const parts: Manifest[] = [];
  const add = (part: Manifest): string => {
    let name = `${part.metadata.name}-${digest(part.data)}`;
    while (spent.includes(name)) {
      name = `${part.metadata.name}-${digest(name)}`;
    }
    parts.push({ ...part, metadata: { ...part.metadata, name } });
    return name;
  };
  const of = (target: string): Field[] =>
    fields.filter(field => field.target === target);

  const own = of('cluster').map(field =>
    field.part ? { ...field, value: add(field.part) } : field,
  );
  const annotations = of('guest').length > 0 && {
    [ANNOTATIONS.bootstrapSecret]: add(bootstrapPart(live, of('guest'))),
    // A cluster that had nothing to bootstrap has been handed over, and stays so.
    ...(!record.bootstrap && {
      [ANNOTATIONS.bootstrap]: JSON.stringify({
        state: 'complete',
        since: now.toISOString(),
      }),
    }),
  };
  const pools = [
    ...new Set(fields.filter(isOfPool).map(f => f.target)),
  ].flatMap(target => {
    const pool = poolOf(live, target);
    return pool ? [[pool.metadata.name, patchOf(pool, of(target))]] : [];
  });
  return {
    cluster: composePatches(
      patchOf(hostedCluster, own),
      annotations ? { metadata: { annotations } } : {},
    ),
    pools: Object.fromEntries(pools),
    parts,
  };
}
