import type {
  Cluster,
  ClusterPage,
  ClusterQuery,
} from 'backstage-plugin-hosted-clusters-common';
import { decodeCursor, encodeCursor } from './query/cursor';
import { type Order, orderOf, type Position } from './query/orderOf';
import { sharedCauses } from './query/sharedCauses';
import type { Fleet } from './types';

export interface ParsedQuery extends Omit<
  ClusterQuery,
  'owner' | 'mine' | 'expiresWithin'
> {
  /** Any of these. An empty list matches nothing. */
  owners?: string[];
  expiresBefore?: Date;
}

const DEFAULT_LIMIT = 50;
const MAX_LIMIT = 500;

function filterOf(query: ParsedQuery): (cluster: Cluster) => boolean {
  const { hub, kind, expiresBefore } = query;
  const owners = query.owners?.map(owner => owner.toLowerCase());
  const text = query.q?.trim().toLowerCase();
  return cluster =>
    (!owners || owners.includes(cluster.owner ?? '')) &&
    (!hub || cluster.hub === hub) &&
    (!kind?.length || kind.includes(cluster.kind)) &&
    (!expiresBefore ||
      Date.parse(cluster.expiresAt ?? '') <= expiresBefore.getTime()) &&
    (!text ||
      [
        cluster.id,
        cluster.name,
        cluster.owner,
        cluster.profile,
        cluster.version ?? cluster.desiredVersion,
        cluster.rootFinding?.cause,
        cluster.rootFinding?.summary,
      ].some(field => field?.toLowerCase().includes(text)));
}

/** The first `count` rows in order. Most rows cost one comparison, where a sort would cost a dozen. */
function firstOf<T>(
  rows: T[],
  count: number,
  compare: (a: T, b: T) => number,
): T[] {
  let best: T[] = [];
  let last: T | undefined;
  for (const row of rows) {
    if (last === undefined || compare(row, last) < 0) {
      best.push(row);
      if (best.length === 2 * count) {
        best = best.sort(compare).slice(0, count);
        last = best[count - 1];
      }
    }
  }
  return best.sort(compare).slice(0, count);
}

/** One page of the fleet. What `visible` hides has no part in the counts, the causes or the cursor. */
export function queryFleet(
  fleet: Pick<Fleet, 'entries' | 'hubs'>,
  query: ParsedQuery,
  visible: (cluster: Cluster) => boolean = () => true,
): ClusterPage {
  const order: Order = {
    sort: query.sort ?? 'name',
    order: query.order ?? 'asc',
  };
  const { keyOf, compare } = orderOf(order);
  const after = query.cursor ? decodeCursor(order, query.cursor) : undefined;
  const limit = Math.min(Math.max(query.limit ?? DEFAULT_LIMIT, 1), MAX_LIMIT);
  const matches = filterOf(query);

  const counts = {
    healthy: 0,
    progressing: 0,
    degraded: 0,
    unavailable: 0,
    unknown: 0,
  };
  const matching: Cluster[] = [];
  const remaining: (Position & { cluster: Cluster })[] = [];
  for (const { cluster } of fleet.entries()) {
    if (!matches(cluster) || !visible(cluster)) {
      continue;
    }
    counts[cluster.status]++;
    if (!query.status || cluster.status === query.status) {
      matching.push(cluster);
      const row = { key: keyOf(cluster), id: cluster.id, cluster };
      if (!after || compare(row, after) > 0) {
        remaining.push(row);
      }
    }
  }

  const page = firstOf(remaining, limit, compare);
  return {
    items: page.map(row => row.cluster),
    totalItems: matching.length,
    pageInfo:
      remaining.length > limit
        ? { nextCursor: encodeCursor(order, page[limit - 1]) }
        : {},
    counts,
    sharedCauses: sharedCauses(matching),
    unsyncedHubs: fleet
      .hubs()
      .filter(hub => !hub.synced && (!query.hub || query.hub === hub.name))
      .map(hub => hub.name),
  };
}
