import type { Hub } from '../../fleet/types';
import type { Allocation } from '../../quota/Allocation';
import type { TeardownDependencies } from './TeardownDependencies';

export type LeakDependencies = Pick<
  TeardownDependencies,
  'holds' | 'timeline' | 'now'
>;

type Cluster = Allocation & { uid: string };

export const unfinishedCleanupReason = (lastReport: string): string =>
  `HyperShift was not seen to finish removing the cluster's cloud resources, so some may be left. ${lastReport.replace(/\.?$/, '.')}`;

/** The timeline's key for each way to leak. */
const ONCE = { cleanup: 'leak', force: 'forced-leak' };

export async function hasLeaked(
  { timeline }: Pick<LeakDependencies, 'timeline'>,
  cluster: Cluster,
  keys = Object.values(ONCE),
): Promise<boolean> {
  const found = await Promise.all(
    keys.map(key => timeline.having(key, [{ ...cluster, kind: 'hosted' }])),
  );
  return found.flat().length > 0;
}

/** Holds the cluster's infrastructure set back, and keeps in the timeline that cloud resources may be left. */
export async function recordLeak(
  { holds, timeline, now }: LeakDependencies,
  hub: Hub,
  cluster: Cluster,
  reason: string,
  by: keyof typeof ONCE = 'cleanup',
): Promise<void> {
  const once = ONCE[by];
  // A cleanup is looked at again and again, and an administrator may have cleared its hold since.
  if (by === 'cleanup' && (await hasLeaked({ timeline }, cluster, [once]))) {
    return;
  }
  const { id, uid, namespace, infraID, domain } = cluster;
  const { profile, infrastructure } = holds.namesOf(cluster);
  let message = reason;
  if (profile && infrastructure) {
    const set = { profile, infrastructure, infraID, domain };
    const hold = {
      id: `infrastructure-hold-${uid}`,
      ...set,
      cluster: id,
      reason,
    };
    await holds.add(hold, hub, namespace);
    message += ` Infrastructure set ${infrastructure} is not leased again until an administrator clears it.`;
  }
  await timeline.add(
    { ...cluster, kind: 'hosted' },
    { event: { type: 'leak', message }, once },
    now(),
  );
}
