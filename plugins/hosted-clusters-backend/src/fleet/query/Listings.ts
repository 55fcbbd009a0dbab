import type {
  Cluster,
  ClusterPage,
  ClusterQuery,
} from 'backstage-plugin-hosted-clusters-common';
import { LRUCache } from 'lru-cache';
import type { Fleet, Hub } from '../types';
import { type Filter, filterOf } from './filterOf';
import { Listing, type Selection } from './Listing';

export type ParsedQuery = Filter &
  Pick<ClusterQuery, 'status' | 'sort' | 'order' | 'limit' | 'cursor'>;

/** What a caller may see. The rest has no part in the counts, the causes or the cursor. */
export interface Sight {
  /** Two with the same key cover the same. */
  key: string;
  covers(target: Cluster | { hub: string }): boolean;
}

const EVERYTHING: Sight = { key: 'all', covers: () => true };
const DEFAULT_LIMIT = 50;
const MAX_LIMIT = 500;
/** A listing that has missed more changes than this may be dropped, and with it the outdated clusters that it holds. */
const CHANGES_KEPT = 5_000;
/** About 10 MB. */
const ROWS_KEPT = 100_000;
/** What a listing weighs beside its rows, in rows. */
const OVERHEAD = 100;

function selectionOf(query: ParsedQuery, { covers }: Sight): Selection {
  const { sort = 'name', order = 'asc', status } = query;
  const matches = filterOf(query);
  return {
    order: { sort, order },
    status,
    matches: cluster => matches(cluster) && covers(cluster),
  };
}

/**
 * Answers queries from a listing for each selection that was asked for lately. Only the first query of a selection
 * passes over the fleet; later ones take in the clusters that have changed since.
 */
export class Listings {
  readonly #kept = new LRUCache<string, { listing: Listing; seen: number }>({
    maxSize: ROWS_KEPT,
    sizeCalculation: ({ listing }) => listing.size + OVERHEAD,
  });
  /** The ids of the latest changes, and how many came before those. */
  readonly #changes: string[] = [];
  #forgotten = 0;

  constructor(
    private readonly fleet: Pick<Fleet, 'get' | 'entries' | 'subscribe'>,
    private readonly hubs: Pick<Hub, 'name' | 'synced'>[],
  ) {
    fleet.subscribe(({ id, before, after }) => {
      if (before?.cluster !== after?.cluster) {
        this.#note(id);
      }
    });
  }

  query(query: ParsedQuery, sight: Sight = EVERYTHING): ClusterPage {
    const { cursor, limit = DEFAULT_LIMIT, ...selected } = query;
    const unsyncedHubs = this.hubs
      .filter(hub => !hub.synced && (!query.hub || query.hub === hub.name))
      .map(hub => hub.name)
      .filter(hub => sight.covers({ hub }));
    return this.#listing(selected, sight).page(
      cursor,
      Math.min(Math.max(limit, 1), MAX_LIMIT),
      unsyncedHubs,
    );
  }

  #note(id: string): void {
    if (this.#changes.push(id) === 2 * CHANGES_KEPT) {
      this.#forgotten += this.#changes.splice(0, CHANGES_KEPT).length;
      for (const [key, { seen }] of [...this.#kept]) {
        if (seen < this.#forgotten) {
          this.#kept.delete(key);
        }
      }
    }
  }

  #listing(query: ParsedQuery, sight: Sight): Listing {
    const { owners, hub, kind, q, expiresBefore } = query;
    if (!expiresBefore) {
      return this.#keptListing(query, sight);
    }
    // That time moves with the clock, so no two queries have it in common.
    const byExpiry = { owners, hub, kind, q, sort: 'expiresAt' } as const;
    return new Listing(
      selectionOf(query, sight),
      this.#keptListing(byExpiry, sight).upTo(expiresBefore.toISOString()),
    );
  }

  #keptListing(query: ParsedQuery, sight: Sight): Listing {
    const key = JSON.stringify([query, sight.key]);
    const seen = this.#forgotten + this.#changes.length;
    const kept = this.#kept.get(key);
    if (kept?.seen === seen) {
      return kept.listing;
    }
    let listing: Listing;
    if (kept) {
      listing = kept.listing;
      for (const id of this.#changes.slice(kept.seen - this.#forgotten)) {
        listing.update(id, this.fleet.get(id)?.cluster);
      }
    } else {
      listing = new Listing(selectionOf(query, sight), this.fleet.entries());
    }
    this.#kept.set(key, { listing, seen });
    return listing;
  }
}
