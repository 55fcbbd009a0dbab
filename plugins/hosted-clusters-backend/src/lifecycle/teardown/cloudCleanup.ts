import { NotFoundError } from '@backstage/errors';
import {
  abandonedCleanup,
  isDestroyed,
  type HostedCluster,
} from 'backstage-plugin-hosted-clusters-node/internal';
import { patchLive, readLive } from '../../cluster/patchLive';
import type { HostedEntry, Hub } from '../../fleet/types';
import {
  allocationOf,
  describeUnfinishedCleanup,
} from '../../quota/Allocation';
import {
  recordLeak,
  unfinishedCleanupReason,
  type LeakDependencies,
} from './recordLeak';
import type { ReservationStore } from '../../quota/ReservationStore';

const CLEANUP = 'hypershift.openshift.io/cleanup-cloud-resources';
const GRACE_PERIOD = 'hypershift.openshift.io/destroy-grace-period';
/** In seconds, which tells it from one that an administrator would write. */
const OUR_GRACE_PERIOD = '1800s';

/**
 * Without the first annotation, HyperShift leaves the guest's load balancers and volumes in the cloud. The second has
 * it keep the finished HostedCluster, and so the outcome, until a backend has read that. An administrator's own
 * choice of either stays.
 */
export const cleanupAnnotations = ({
  metadata,
}: HostedCluster): Record<string, string> => ({
  [CLEANUP]: metadata.annotations?.[CLEANUP] === 'false' ? 'false' : 'true',
  [GRACE_PERIOD]: metadata.annotations?.[GRACE_PERIOD] || OUR_GRACE_PERIOD,
});

export const isInOurGracePeriod = (hostedCluster: HostedCluster): boolean =>
  isDestroyed(hostedCluster) &&
  hostedCluster.metadata.annotations?.[GRACE_PERIOD] === OUR_GRACE_PERIOD;

/** Stores how the cloud cleanup has ended, and then ends our grace period, which has served its purpose. */
export async function recordCleanupOutcome(
  deps: LeakDependencies & { reservations: ReservationStore },
  hub: Hub,
  entry: HostedEntry,
): Promise<void> {
  const { uid } = entry.cluster;
  const live = await readLive(hub, entry.hostedCluster);
  if (!live) {
    return;
  }
  const unfinished = describeUnfinishedCleanup(live);
  await deps.reservations.setUnfinishedCleanup(uid, unfinished);
  if (unfinished && abandonedCleanup(live)) {
    const reason = unfinishedCleanupReason(unfinished);
    await recordLeak(deps, hub, { ...allocationOf(entry), uid }, reason);
  }
  await patchLive(hub, live, current =>
    isInOurGracePeriod(current) && isDestroyed(live)
      ? { annotations: { [GRACE_PERIOD]: '0s' } }
      : undefined,
  ).catch(error => {
    if (!(error instanceof NotFoundError)) {
      throw error;
    }
  });
}
