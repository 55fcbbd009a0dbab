import { NotFoundError } from '@backstage/errors';
import type { GuestSettings } from 'backstage-plugin-hosted-clusters-node/internal';
import type { Fleet, HostedEntry, Hub } from '../fleet/types';

/** The way into guests, and the profiles that set its terms. */
export interface GuestAccess {
  fleet: Pick<Fleet, 'get' | 'guest' | 'hub' | 'subscribe'>;
  profile(name: string): GuestSettings | undefined;
}

export function hubOf({ fleet }: GuestAccess, { cluster }: HostedEntry): Hub {
  const hub = fleet.hub(cluster.hub ?? '');
  if (!hub) {
    throw new NotFoundError(`Cluster ${cluster.id} is on no known hub.`);
  }
  return hub;
}

export function profileOf(
  { profile }: GuestAccess,
  { cluster }: HostedEntry,
): GuestSettings | undefined {
  return cluster.profile ? profile(cluster.profile) : undefined;
}
