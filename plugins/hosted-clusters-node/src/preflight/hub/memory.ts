import { quantityToBytes } from 'backstage-plugin-hosted-clusters-common/internal';
import type { HostedCluster, NodePool } from '../../objects';
import { hasWorkersOnHub } from './placement';

const GI = 2 ** 30;

export const inGi = (bytes: number): string => `${Math.round(bytes / GI)}Gi`;

export const workerMemory = ({ spec }: NodePool): number =>
  quantityToBytes(String(spec?.platform?.kubevirt?.compute?.memory)) ?? 0;

/** An estimate of what a cluster requests on its hub. Unlike cores, memory is not overcommitted. */
export function memoryOnHub(
  cluster: HostedCluster,
  pools: readonly NodePool[],
): number {
  const isSingle =
    cluster.spec?.controllerAvailabilityPolicy === 'SingleReplica';
  return (hasWorkersOnHub(cluster) ? pools : []).reduce(
    (sum, pool) =>
      sum +
      workerMemory(pool) * (pool.spec?.replicas ?? pool.status?.replicas ?? 0),
    (isSingle ? 6 : 18) * GI,
  );
}
