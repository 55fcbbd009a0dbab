import type { Fleet, HostedEntry } from '../fleet/types';

/** However large the fleet, a task's rounds reach no more clusters than this in a second. */
const CLUSTERS_PER_SECOND = 10;

/** When a task is next to look at each cluster, and what it remembers of it. A cluster that leaves is forgotten. */
export class Rounds<Memory> {
  readonly #clusters = new Map<
    string | undefined,
    { dueAt: number; memory: Memory }
  >();

  constructor(
    private readonly fleet: Pick<Fleet, 'get' | 'subscribe'>,
    private readonly intervalMs: number,
    private readonly fresh: () => Memory,
  ) {
    fleet.subscribe(({ before, after }) => {
      if (before && before.cluster.uid !== after?.cluster.uid) {
        this.#clusters.delete(before.cluster.uid);
      }
    });
  }

  memoryOf(entry: HostedEntry): Memory {
    return this.#of(entry).memory;
  }

  /** With `spread`, a cluster that is new to us gets a place somewhere in the first round, as after a restart. */
  isDue(entry: HostedEntry, now: Date, spread: boolean): boolean {
    if (spread && !this.#clusters.has(entry.cluster.uid)) {
      this.lookAgain(entry, now, Math.random() * this.#interval());
    }
    return now.getTime() >= this.#of(entry).dueAt;
  }

  /** By default, in the next round. */
  lookAgain(
    entry: HostedEntry,
    now: Date,
    afterMs: number = this.#interval() * (0.75 + Math.random() / 2),
  ): void {
    this.#of(entry).dueAt = now.getTime() + afterMs;
  }

  #interval(): number {
    const paced = (this.#clusters.size / CLUSTERS_PER_SECOND) * 1000;
    return Math.max(this.intervalMs, paced);
  }

  #of({ cluster: { id, uid } }: HostedEntry): {
    dueAt: number;
    memory: Memory;
  } {
    const known = this.#clusters.get(uid) ?? { dueAt: 0, memory: this.fresh() };
    // A task may still be at work on a cluster that has left.
    if (this.fleet.get(id)?.cluster.uid === uid) {
      this.#clusters.set(uid, known);
    }
    return known;
  }
}
