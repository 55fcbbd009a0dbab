import type { PreflightFinding } from 'backstage-plugin-hosted-clusters-common';
import type { ClusterChange } from 'backstage-plugin-hosted-clusters-common/internal';
import { mainPool, poolRecordOf } from '../objects';
import { error } from '../objects/findings';
import type { Field } from './Field';
import { isSize } from './fieldKinds';
import type { LiveCluster } from './LivingCluster';

export const asksForSize = ({ cores, memory }: ClusterChange): boolean =>
  (cores ?? memory) !== undefined;

/** A size is the first pool's, which a cluster that was made on the hub may lack. */
export const checkSizable = (
  { hostedCluster, pools }: LiveCluster,
  change: ClusterChange,
): PreflightFinding[] =>
  asksForSize(change) && !mainPool(hostedCluster, pools)
    ? [
        error(
          change.cores === undefined ? 'memory' : 'cores',
          "None of the cluster's node pools has its name, so the portal cannot tell which workers to resize. Resize them on the hub, or add a pool.",
        ),
      ]
    : [];

/**
 * Where no instance type fits, the rendering has an error, and another type stands in. Tells whether such an error
 * is about a pool that a plan sizes. Undefined for any other finding.
 */
export function concernsSize(
  { severity, field }: PreflightFinding,
  { pools, profile }: LiveCluster,
  plan: { change: ClusterChange; fields: Field[] },
): boolean | undefined {
  const [isAboutSize, name] =
    /^(?:cores|memory|pools\.(.+))$/.exec(field) ?? [];
  if (severity !== 'error' || !isAboutSize) {
    return undefined;
  }
  const { change, fields } = plan;
  const followsFirst = (typeName?: string): boolean => {
    const type = profile.poolTypes.find(each => each.name === typeName);
    return type?.cores === undefined || type.memory === undefined;
  };
  const sized = [
    ...Object.entries(change.pools ?? {}).map(([key, pool]) => ({
      name: key,
      type: pool?.type,
    })),
    ...pools
      .flatMap(pool => poolRecordOf(pool) ?? [])
      .filter(
        pool =>
          (asksForSize(change) && followsFirst(pool.type)) ||
          fields.some(one => isSize(one) && one.target === `pool/${pool.name}`),
      ),
  ];
  return name
    ? sized.some(pool => `${name}.`.startsWith(`${pool.name}.`))
    : asksForSize(change) || sized.some(pool => followsFirst(pool.type));
}
