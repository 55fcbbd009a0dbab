import type { Cluster, Pool } from 'backstage-plugin-hosted-clusters-common';
import {
  countedSizeOf,
  countWorkers,
  mainPool,
  poolName,
  poolRecordOf,
  type ClusterRecord,
  type HostedCluster,
  type KubeObject,
  type NodePool,
  type Profile,
} from 'backstage-plugin-hosted-clusters-node/internal';

type Workers = Pick<
  Cluster,
  | 'workers'
  | 'readyWorkers'
  | 'autoscaling'
  | 'arch'
  | 'cores'
  | 'memory'
  | 'pools'
>;

function autoscalingOf(pools: readonly NodePool[]): Cluster['autoscaling'] {
  const sum = (end: 'min' | 'max'): number =>
    pools.reduce(
      (total, { spec }) =>
        total + (spec?.autoScaling?.[end] ?? spec?.replicas ?? 0),
      0,
    );
  return pools.some(({ spec }) => spec?.autoScaling)
    ? { min: sum('min'), max: sum('max') }
    : undefined;
}

function describePool(pool: NodePool, profile?: Profile): Pool {
  const record = poolRecordOf(pool);
  return {
    nodePool: pool.metadata.name,
    type: record?.type,
    workers: pool.spec?.replicas ?? 0,
    ...countWorkers([pool], []),
    autoscaling: autoscalingOf([pool]),
    arch: pool.spec?.arch,
    ...countedSizeOf(pool, profile),
    madeOnHub: record ? undefined : true,
  };
}

/** The workers of all of a cluster's pools together, and the pools that do not have its name. */
export function describeWorkers(
  hostedCluster: HostedCluster,
  allPools: readonly NodePool[],
  record: ClusterRecord,
  guest: readonly KubeObject[],
  profile?: Profile,
): Workers {
  // A pool that was removed by name lingers while its workers are drained.
  const pools = allPools.filter(
    pool => !pool.metadata.deletionTimestamp || !poolRecordOf(pool),
  );
  const first = mainPool(hostedCluster, pools) ?? pools.at(0);
  const named = pools.filter(
    pool => pool.metadata.name !== hostedCluster.metadata.name,
  );
  const arches = new Set(pools.flatMap(pool => pool.spec?.arch ?? []));
  const { cores, memory } = first
    ? countedSizeOf(first, profile, record.accepted)
    : (record.accepted ?? {});
  return {
    ...countWorkers(pools, guest),
    autoscaling: autoscalingOf(pools),
    arch: [...arches].sort().join(', ') || undefined,
    cores,
    memory,
    pools:
      named.length > 0
        ? Object.fromEntries(
            named.map(pool => [poolName(pool), describePool(pool, profile)]),
          )
        : undefined,
  };
}
