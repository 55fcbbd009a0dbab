import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { historyKey } from '../database/TimelineStore';
import type { FleetEntry } from '../fleet/types';
import type { Context } from '../lifecycle/Context';
import { recordOf } from '../lifecycle/recordOf';
import { awaitsTime, observe, READY } from './observe';
import type { Subject } from './types';

const BATCH = 25;
const KEEP_HISTORY_MS = 90 * 24 * 3_600_000;
/** Just after a start, guests have not been read yet, and their `unknown` says nothing about them. */
const WARM_UP_MS = 20_000;

/** Writes what changes in the fleet into the timeline. An unchanged cluster costs no query. */
export class Journal {
  readonly #settled = new WeakSet<FleetEntry>();
  readonly #warmAt: number;
  /** The fleet's revision when nothing in it was left to write. */
  #settledAt?: number;

  constructor(private readonly context: Context) {
    this.#warmAt = context.now().getTime() + WARM_UP_MS;
  }

  async catchUp(signal?: AbortSignal): Promise<void> {
    const { fleet, now } = this.context;
    if (fleet.revision === this.#settledAt) {
      return;
    }
    const unsettled = [...fleet.entries()].filter(
      entry => !this.#settled.has(entry),
    );
    if (unsettled.length === 0) {
      this.#settledAt = fleet.revision;
    }
    const warm = now().getTime() >= this.#warmAt;
    const changed = unsettled.filter(
      ({ cluster }) => warm || cluster.status !== 'unknown',
    );
    for (
      let start = 0;
      start < changed.length && !signal?.aborted;
      start += BATCH
    ) {
      await this.#write(changed.slice(start, start + BATCH));
      await yieldToEventLoop();
    }
  }

  async prune(): Promise<void> {
    const { fleet, timeline, now } = this.context;
    const isGone = ({ id, uid, hub = '' }: Subject): boolean => {
      const entry = fleet.get(id);
      return (
        fleet.hub(hub)?.synced !== false &&
        (!entry || entry.cluster.uid !== uid)
      );
    };
    await timeline.prune(new Date(now().getTime() - KEEP_HISTORY_MS), isGone);
  }

  async #write(batch: FleetEntry[]): Promise<void> {
    const { timeline, settings, metrics } = this.context;
    const now = this.context.now();
    const stored = await timeline.observations(
      batch.map(entry => entry.cluster),
    );
    const results = batch.map(entry => {
      const previous = stored.get(historyKey(entry.cluster));
      const { next, entries } = observe(previous, entry, {
        now,
        notifyAfter: settings.notifyAfter,
      });
      const muted = entry.hostedCluster && recordOf(entry.hostedCluster).muted;
      return {
        entry,
        subject: entry.cluster,
        previous,
        next,
        entries: muted
          ? entries.map(item => ({ ...item, notice: undefined }))
          : entries,
      };
    });

    const changes = results.filter(
      ({ previous, next }) => JSON.stringify(previous) !== JSON.stringify(next),
    );
    if (changes.length > 0) {
      await timeline.observe(changes, now);
    }
    for (const { entry, next, entries } of results) {
      if (!awaitsTime(next)) {
        this.#settled.add(entry);
      }
      if (
        entry.cluster.createdAt &&
        entries.some(item => item.once === READY)
      ) {
        metrics.becameReady(
          now.getTime() - Date.parse(entry.cluster.createdAt),
        );
      }
    }
  }
}
