import {
  MASK,
  maskUrlCredentials,
} from 'backstage-plugin-hosted-clusters-common/internal';
import { ANNOTATIONS, poolRecordOf } from '../objects';
import type { Applied } from './Applied';
import { differing, isUnder, keyOf, valueAt, type Field } from './Field';
import {
  FEATURE_SET,
  isOfMachines,
  isPlugins,
  isSize,
  PROXY,
  settingOf,
} from './fieldKinds';
import { targetOf } from './fieldsOf';
import type { LivingCluster } from './LivingCluster';
import {
  lacksInfrastructure,
  renderLiving,
  type Rendered,
} from './renderLiving';

/** A feature set can be turned on, and then never changed. */
export const isLocked = (
  field: Field,
  { hostedCluster }: LivingCluster,
): boolean =>
  isUnder(field, FEATURE_SET) && Boolean(valueAt(hostedCluster, field.path));

/** The owner chose the size of every pool whose type has none. */
function hasOwnersSize(
  { target }: Field,
  { pools, profile }: LivingCluster,
): boolean {
  const pool = pools.find(each => targetOf(each) === target);
  const record = pool && poolRecordOf(pool);
  const type = profile.poolTypes.find(({ name }) => name === record?.type);
  return (type?.cores ?? type?.memory) === undefined;
}

/** What is the owner's own, or is not known, is no reason to change a cluster. */
export function isLeftAlone(field: Field, living: LivingCluster): boolean {
  return (
    field.digest === MASK ||
    isLocked(field, living) ||
    (field.value !== undefined && !field.digest) ||
    (settingOf(field) === 'placement' && !living.hub.nodes?.length) ||
    (isSize(field) || isUnder(field, `metadata.annotations.${ANNOTATIONS.pool}`)
      ? hasOwnersSize(field, living)
      : isOfMachines(field) && lacksInfrastructure(living))
  );
}

/** Digests leave a proxy's login out, so the profile's is compared with the cluster's own. */
function hasOtherLogin(
  field: Field,
  { hostedCluster }: LivingCluster,
): boolean {
  if (!isUnder(field, PROXY)) {
    return false;
  }
  const wanted = String(field.value);
  const live = String(valueAt(hostedCluster, field.path));
  return (
    wanted !== live && maskUrlCredentials(wanted) === maskUrlCredentials(live)
  );
}

/** The fields that a sync would set or remove. */
export function outOfDateFields(
  living: LivingCluster,
  rendered: Rendered,
  { digests }: Applied,
): Field[] {
  const fields = [
    ...differing(rendered, digests),
    ...rendered.fields.filter(
      field =>
        digests[keyOf(field)] === field.digest && hasOtherLogin(field, living),
    ),
  ].filter(field => !isLeftAlone(field, living));
  // A feature set cannot be undone, so it is not turned on for plugins that are in force without it.
  const keepsPlugins =
    rendered.fields.some(isPlugins) && !fields.some(isPlugins);
  return fields.filter(field => !(keepsPlugins && isUnder(field, FEATURE_SET)));
}

/**
 * The settings in which today's profile gives something else than was last applied. It needs no secret.
 *
 * @param sharedDigest - of the profile's pull secret, if that is known
 */
export function outOfDateIn(
  living: LivingCluster,
  applied: Applied,
  sharedDigest: string | undefined,
): string[] {
  const rendered = renderLiving(living, applied.choices, { sharedDigest });
  return [
    ...new Set(outOfDateFields(living, rendered, applied).map(settingOf)),
  ].sort();
}
