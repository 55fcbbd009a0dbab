import type {
  Cluster,
  ClusterPage,
  Status,
} from 'backstage-plugin-hosted-clusters-common';
import { decodeCursor, encodeCursor } from './cursor';
import { type Order, orderOf, type Position } from './orderOf';
import { sharedCauses } from './sharedCauses';

interface Row extends Position {
  cluster: Cluster;
}

export interface Selection {
  order: Order;
  /** Which clusters are counted. */
  matches(cluster: Cluster): boolean;
  /** Of those, only the ones with this status are listed. */
  status?: Status;
}

/** The clusters of one selection, sorted and counted. Taking in a change, and reading a page, cost a binary search. */
export class Listing {
  readonly #counted = new Map<string, Cluster>();
  readonly #counts = {
    healthy: 0,
    progressing: 0,
    degraded: 0,
    unavailable: 0,
    unknown: 0,
  };
  readonly #rows: Row[] = [];
  readonly #troubled = new Set<Cluster>();
  readonly #order: ReturnType<typeof orderOf>;
  #last?: { asked: string; page: ClusterPage };

  constructor(
    private readonly selection: Selection,
    candidates: Iterable<{ cluster: Cluster }>,
  ) {
    this.#order = orderOf(selection.order);
    for (const { cluster } of candidates) {
      if (selection.matches(cluster) && this.#count(cluster)) {
        this.#rows.push(this.#rowOf(cluster));
      }
    }
    this.#rows.sort(this.#order.compare);
  }

  get size(): number {
    return this.#counted.size;
  }

  /** Takes in what a cluster is now: undefined if it has gone. */
  update(id: string, cluster: Cluster | undefined): void {
    const before = this.#counted.get(id);
    const after =
      cluster && this.selection.matches(cluster) ? cluster : undefined;
    if (before === after) {
      return;
    }
    this.#last = undefined;
    if (before && this.#uncount(before)) {
      this.#rows.splice(this.#indexAfter(this.#rowOf(before)) - 1, 1);
    }
    if (after && this.#count(after)) {
      const row = this.#rowOf(after);
      this.#rows.splice(this.#indexAfter(row), 0, row);
    }
  }

  /** The rows from the first to the last with this key. */
  upTo(key: string): { cluster: Cluster }[] {
    return this.#rows.slice(0, this.#indexAfter({ key, id: '\uffff' }));
  }

  /** Gives the same object to all who ask for the same page in a row, as open pages do after a signal. */
  page(
    cursor: string | undefined,
    limit: number,
    unsyncedHubs: string[],
  ): ClusterPage {
    const asked = JSON.stringify([cursor, limit, unsyncedHubs]);
    if (this.#last?.asked === asked) {
      return this.#last.page;
    }
    const { order } = this.selection;
    const start = cursor ? this.#indexAfter(decodeCursor(order, cursor)) : 0;
    const rows = this.#rows.slice(start, start + limit);
    const page = {
      items: rows.map(row => row.cluster),
      totalItems: this.#rows.length,
      pageInfo:
        start + limit < this.#rows.length
          ? { nextCursor: encodeCursor(order, rows[limit - 1]) }
          : {},
      counts: { ...this.#counts },
      sharedCauses: sharedCauses(this.#troubled),
      unsyncedHubs,
    };
    this.#last = { asked, page };
    return page;
  }

  #rowOf(cluster: Cluster): Row {
    return { key: this.#order.keyOf(cluster), id: cluster.id, cluster };
  }

  #isListed({ status }: Cluster): boolean {
    return status === (this.selection.status ?? status);
  }

  /** Returns whether the cluster needs a row. */
  #count(cluster: Cluster): boolean {
    this.#counted.set(cluster.id, cluster);
    this.#counts[cluster.status]++;
    if (cluster.rootFinding && this.#isListed(cluster)) {
      this.#troubled.add(cluster);
    }
    return this.#isListed(cluster);
  }

  /** Returns whether the cluster has a row. */
  #uncount(cluster: Cluster): boolean {
    this.#counted.delete(cluster.id);
    this.#counts[cluster.status]--;
    this.#troubled.delete(cluster);
    return this.#isListed(cluster);
  }

  /** How many rows stand before a position, or at it. */
  #indexAfter(position: Position): number {
    let low = 0;
    let high = this.#rows.length;
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (this.#order.compare(this.#rows[middle], position) <= 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
