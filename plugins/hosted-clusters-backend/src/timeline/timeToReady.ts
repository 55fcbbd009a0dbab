import type { FleetEntry } from '../fleet/types';

/**
 * The milliseconds from a cluster's creation until its first rollout and its bootstrap were both complete. That is by
 * the times on the HostedCluster, since no backend may have been looking. Where one is missing, or a wrong clock has
 * put the end outside the cluster's life, it is until `now`.
 */
export function timeToReady(
  { cluster, hostedCluster }: FleetEntry,
  now: Date,
): number | undefined {
  const created = Date.parse(cluster.createdAt ?? '');
  // The history has the newest first.
  const install = hostedCluster?.status?.version?.history
    ?.filter(({ state }) => state === 'Completed')
    .at(-1);
  const ready = Math.max(
    Date.parse(install?.completionTime ?? ''),
    cluster.bootstrap ? Date.parse(cluster.bootstrap.since ?? '') : -Infinity,
  );
  const end =
    ready >= created && ready <= now.getTime() ? ready : now.getTime();
  return end >= created ? end - created : undefined;
}
