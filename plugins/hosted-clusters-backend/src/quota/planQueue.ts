import type { Wait } from 'backstage-plugin-hosted-clusters-common';
import type { Profile } from 'backstage-plugin-hosted-clusters-node/internal';
import type { Hub } from '../fleet/types';
import type { Size } from './Allocation';
import type { FleetUsage, Wanted } from './FleetUsage';

/** A request that may start as soon as there is room. */
export interface Waiter {
  id: string;
  owner: string;
  profile: Profile;
  /** Those of its profile's hubs that it may use. */
  hubs: Hub[];
  size: Size;
}

interface Lack extends Wait {
  lacks: 'quota' | 'set' | 'hub';
}

/** What a request lacks, and its place among those that lack the same. */
export interface Shortage extends Lack {
  place: number;
}

const wantedBy = ({ id, owner, profile, size }: Waiter): Wanted => ({
  id,
  owner,
  profile: profile.name,
  ...size,
});

const quotaOf = (owner: string, profile?: string): string =>
  `Quota of ${owner}${profile ? ` with profile ${profile}` : ''}`;

function missingQuota(
  usage: FleetUsage,
  waiter: Waiter,
  lines: Map<string, number>,
): Lack | undefined {
  const { owner, profile } = waiter;
  const excess = usage.exceeded(wantedBy(waiter));
  // The narrower quota comes first, so that a request which lacks both holds up only those of its own profile.
  for (const scope of [profile.name, undefined]) {
    const object = quotaOf(owner, scope);
    if (excess && excess.profile === scope) {
      const detail = `It allows ${excess.limit}, and has no room for ${excess.more} more.`;
      return { lacks: 'quota', object, detail };
    }
    if (lines.has(object)) {
      return {
        lacks: 'quota',
        object,
        detail: 'An earlier request waits for more of it.',
      };
    }
  }
  return undefined;
}

/** The usage once the request has started, or what it lacks for that. */
function allocate(usage: FleetUsage, waiter: Waiter): FleetUsage | Lack {
  const { id, profile, hubs } = waiter;
  const sets = usage.infrastructure(profile);
  const set = sets.find(({ state }) => state === 'free');
  if (sets.length > 0 && !set) {
    return {
      lacks: 'set',
      object: `Infrastructure of profile ${profile.name}`,
      detail: 'Each of its sets is leased or held.',
    };
  }
  const hub = hubs.find(one => !usage.hubFull(one, id, () => false));
  if (!hub) {
    return {
      lacks: 'hub',
      object: `Room on hub ${hubs.map(({ name }) => name).join(' or ')}`,
      detail: hubs.some(one => one.cordoned)
        ? hubs
            .map(
              ({ name, cordoned }) =>
                `Hub ${name} is ${cordoned ? `cordoned: ${cordoned}` : 'full'}`,
            )
            .join('; ')
        : 'There are as many clusters as there may be.',
    };
  }
  return usage.assuming([
    ...usage.allocations,
    {
      ...wantedBy(waiter),
      name: id,
      hub: hub.name,
      namespace: profile.namespace,
      infrastructure: set?.name,
    },
  ]);
}

/**
 * Gives the room that there is to the requests in their order, and says by id what each of the others lacks. A request
 * holds up only the later ones that need the same room.
 */
export function planQueue(
  current: FleetUsage,
  waiters: Waiter[],
): Map<string, Shortage> {
  const ids = new Set(waiters.map(({ id }) => id));
  let usage = current.assuming(
    current.allocations.filter(({ id, warm }) => !warm && !ids.has(id)),
  );
  const lines = new Map<string, number>();
  const shortages = new Map<string, Shortage>();
  for (const waiter of waiters) {
    const outcome =
      missingQuota(usage, waiter, lines) ?? allocate(usage, waiter);
    if ('object' in outcome) {
      const length = (lines.get(outcome.object) ?? 0) + 1;
      lines.set(outcome.object, length);
      shortages.set(waiter.id, { ...outcome, place: length });
    } else {
      usage = outcome;
    }
  }
  return shortages;
}

/** Why a request would exceed even an empty quota, if so. */
export function whyNeverInQuota(
  usage: FleetUsage,
  waiter: Waiter,
): string | undefined {
  const excess = usage.assuming([]).exceeded(wantedBy(waiter));
  return (
    excess &&
    `${excess.quota}, and this request alone takes ${excess.more}, so waiting would not help. Ask for less, or ask an administrator for more.`
  );
}

/** Why a request would lack room even on empty hubs, if so. */
export const whyNeverOnHub = ({ hubs, profile }: Waiter): string | undefined =>
  hubs.every(({ maxClusters }) => maxClusters === 0)
    ? `No hub of profile ${profile.name} that this request may use takes any cluster, so waiting would not help. Ask an administrator for room.`
    : undefined;
