import type {
  Cluster,
  ClusterChangeInput,
} from 'backstage-plugin-hosted-clusters-common';
import { durationSchema } from 'backstage-plugin-hosted-clusters-common/internal';

/** A smaller gain is not worth a line in the timeline. */
const LEAST_GAIN_MS = 60_000;

/** What wakes a cluster and gives it `lifetime` from now, if it needs that. It never shortens a life. */
export function renewalOf(
  { phase, sleeping, expiresAt }: Cluster,
  lifetime?: string,
): ClusterChangeInput | undefined {
  const wantedMs = durationSchema.safeParse(lifetime).data;
  const endsSooner =
    wantedMs &&
    expiresAt &&
    Date.parse(expiresAt) + LEAST_GAIN_MS < Date.now() + wantedMs;
  if (phase === 'pending' || !(sleeping || endsSooner)) {
    return undefined;
  }
  return {
    ...(sleeping && { sleeping: false }),
    ...(endsSooner && { lifetime }),
  };
}
