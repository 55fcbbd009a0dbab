import type { KubeObject } from 'backstage-plugin-hosted-clusters-node/internal';
import type { Reflector } from '../kube/watch/Reflector';
import type { Staleness } from './hosted/HubSide';

/** Why and since when the watches that a cluster depends on have not been delivering, if they have not. */
export function stalenessOf(
  reflectors: Pick<Reflector<KubeObject>, 'state' | 'error' | 'heardAt'>[],
  cluster: { subject: string; startedAt: number },
): Staleness | undefined {
  const behind = reflectors.filter(
    ({ state }) => state !== 'synced' && state !== 'not-served',
  );
  if (behind.length === 0) {
    return undefined;
  }
  const since = Math.min(...behind.map(r => r.heardAt ?? cluster.startedAt));
  return {
    staleSince: new Date(since).toISOString(),
    staleReason:
      behind.find(({ error }) => error)?.error?.message ??
      `${cluster.subject} has not answered yet.`,
  };
}
