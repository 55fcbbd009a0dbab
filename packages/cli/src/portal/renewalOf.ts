import type {
  Cluster,
  ClusterChangeInput,
} from 'backstage-plugin-hosted-clusters-common';
import { durationSchema } from 'backstage-plugin-hosted-clusters-common/internal';

/** A smaller gain is not worth a line in the timeline. */
const LEAST_GAIN_MS = 60_000;

/** What keeps a cluster awake and gives it `lifetime` from now. It never shortens a life. */
export function renewalOf(
  cluster: Cluster,
  lifetime?: string,
): ClusterChangeInput | undefined {
  const { phase, expiresAt } = cluster;
  const wantedMs = durationSchema.safeParse(lifetime).data;
  const endsSooner =
    wantedMs &&
    expiresAt &&
    !cluster.protected &&
    Date.parse(expiresAt) + LEAST_GAIN_MS < Date.now() + wantedMs;
  if (phase === 'pending' || (phase === 'provisioning' && !endsSooner)) {
    return undefined;
  }
  // Also if it is awake: a rollout that has woken it would put it back to sleep.
  return { sleeping: false, ...(endsSooner && { lifetime }) };
}
