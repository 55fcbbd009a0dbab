import type { FleetEntry } from '../../fleet/types';
import type { Context } from '../Context';

/** Keeps in the timeline that cloud resources may be left, and holds the cluster's infrastructure set back. */
export async function recordLeak(
  { holds, timeline, now }: Context,
  { cluster }: FleetEntry,
  reason: string,
): Promise<void> {
  const { id, profile, infrastructure } = cluster;
  let message = reason;
  if (profile && infrastructure) {
    await holds.add({ profile, name: infrastructure, cluster: id, reason });
    message += ` Infrastructure set ${infrastructure} is not leased again until an administrator clears it.`;
  }
  await timeline.add(
    cluster,
    { event: { type: 'leak', message }, once: 'leak' },
    now(),
  );
}
