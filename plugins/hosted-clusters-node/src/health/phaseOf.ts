import type { Phase } from 'backstage-plugin-hosted-clusters-common';
import {
  type ClusterRecord,
  findCondition,
  type HostedCluster,
  type NodePool,
  readRecord,
} from '../objects';
import { hasRolledOut } from './releaseVersions';
import { versionOfImage } from './versions';

const ROLLOUTS = [
  'UpdatingVersion',
  'UpdatingConfig',
  'UpdatingPlatformMachineTemplate',
];

/** A pool's first rollout sets the same conditions, but it has no version yet. */
export function isRollingOut(pool: NodePool): boolean {
  const running = pool.status?.version;
  if (!running || pool.metadata.deletionTimestamp) {
    return false;
  }
  const target = versionOfImage(pool.spec?.release?.image);
  return (
    (target !== undefined &&
      !running.startsWith(target) &&
      pool.spec?.replicas !== 0) ||
    ROLLOUTS.some(type => findCondition(pool, type)?.status === 'True')
  );
}

/** `phaseOf`, for a caller that has read the record already. */
export function phaseWith(
  record: ClusterRecord,
  hostedCluster: HostedCluster,
  nodePools: readonly NodePool[],
): Phase {
  if (hostedCluster.metadata.deletionTimestamp || record.deleting) {
    return 'deleting';
  }
  if (record.creating) {
    return 'provisioning';
  }
  if (record.sleeping) {
    return 'sleeping';
  }
  const version = hostedCluster.status?.version;
  const installed = version?.history?.some(
    entry => entry.state === 'Completed',
  );
  if (
    !installed ||
    (record.bootstrap && record.bootstrap.state !== 'complete')
  ) {
    return 'provisioning';
  }
  const updating =
    record.poolChange ||
    !hasRolledOut(version, hostedCluster.spec?.release?.image) ||
    nodePools.some(isRollingOut);
  return updating ? 'updating' : 'running';
}

/**
 * Where a cluster is in its life. It runs once its first rollout and its bootstrap are complete.
 * A cluster whose pools only gain or lose workers is still `running`.
 */
export function phaseOf(
  hostedCluster: HostedCluster,
  nodePools: readonly NodePool[],
): Phase {
  return phaseWith(readRecord(hostedCluster), hostedCluster, nodePools);
}
