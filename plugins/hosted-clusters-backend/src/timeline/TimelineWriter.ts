import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import chunk from 'lodash/chunk';
import { recordOf } from '../cluster/recordOf';
import type { Fleet, FleetChange, FleetEntry } from '../fleet/types';
import { CREATED, isCutOff, observe, READY } from './observe';
import { historyKey, type TimelineStore } from './TimelineStore';
import { timeToReady } from './timeToReady';
import { closeFindings } from './trackFindings';
import type { Subject } from './types';

const BATCH = 25;
/** How often the open findings are looked at again, since another replica may have had the job when they opened. */
const RESYNC_MS = 60_000;

export interface TimelineWriterDeps {
  fleet: Fleet;
  timeline: TimelineStore;
  settings: { notifyAfter: number; administrators: string[] };
  metrics: { becameReady(duration: number): void };
  now(): Date;
}

/**
 * Writes what changes in one hub's clusters into the timeline, as a job that runs on one replica at a time. An unchanged
 * cluster costs no query.
 */
export class TimelineWriter {
  /** The ids of the clusters that have changed, or to whose timeline time may have something to add. */
  readonly #dirty = new Set<string>();
  #resyncedAt = -Infinity;
  /** The history keys of the clusters with findings that the last resync did not find in the fleet. */
  #missing = new Set<string>();

  /** @param hub - without one, it writes for the hubs themselves and for the attached clusters */
  constructor(
    private readonly deps: TimelineWriterDeps,
    private readonly hub?: string,
  ) {
    for (const { cluster } of deps.fleet.entries()) {
      this.#mark(cluster.id);
    }
  }

  onChange({ id }: FleetChange): void {
    this.#mark(id);
  }

  async write(signal?: AbortSignal): Promise<void> {
    const { now } = this.deps;
    if (now().getTime() - this.#resyncedAt >= RESYNC_MS) {
      await this.#resync();
      this.#resyncedAt = now().getTime();
    }
    for (const ids of chunk([...this.#dirty], BATCH)) {
      const batch = ids.flatMap(id => this.#writable(id) ?? []);
      if (batch.length > 0 && !signal?.aborted) {
        await this.#writeBatch(batch);
        await yieldToEventLoop();
      }
    }
  }

  async #resync(): Promise<void> {
    const { fleet, timeline } = this.deps;
    const subjects = await timeline.withFindings(this.hub);
    subjects.forEach(({ id }) => this.#mark(id));
    const missing = subjects.filter(({ id, uid, hub }) => {
      const cluster = fleet.get(id)?.cluster;
      return hub === this.hub && (!cluster || cluster.uid !== uid);
    });
    missing.push(...this.#onRemovedHubs(subjects));
    // Missed once, a cluster may be too new for this replica, or a remnant that it has yet to read.
    const gone = missing.filter(one => this.#missing.has(historyKey(one)));
    this.#missing = new Set(missing.map(historyKey));
    for (const batch of chunk(gone, BATCH)) {
      await this.#closeFindingsOf(batch);
    }
  }

  /** A hub that has left the config has no writer, so the writer without a hub stands in. */
  #onRemovedHubs(subjects: Subject[]): Subject[] {
    const { fleet } = this.deps;
    const hubs = fleet.hubs();
    // A hub that has yet to answer may be the same one under a new name.
    if (this.hub !== undefined || hubs.some(({ synced }) => !synced)) {
      return [];
    }
    const uids = new Set(
      Array.from(fleet.entries(), ({ cluster }) => cluster.uid),
    );
    return subjects.filter(
      ({ hub, uid }) =>
        hub !== undefined &&
        !hubs.some(({ name }) => name === hub) &&
        !uids.has(uid),
    );
  }

  /** Only a hub that is still watched can show that a cluster has gone. */
  #whyClosed({ id, kind, hub }: Subject): string {
    if (this.hub !== undefined) {
      return 'The fault has gone with the cluster.';
    }
    const what = kind === 'attached' ? `cluster ${id}` : `hub ${hub ?? id}`;
    return `The portal no longer watches ${what}. The fault may remain.`;
  }

  async #closeFindingsOf(gone: Subject[]): Promise<void> {
    const { timeline, now } = this.deps;
    const stored = await timeline.observations(gone);
    await timeline.observe(
      gone.flatMap(subject => {
        const previous = stored.get(historyKey(subject));
        return previous
          ? {
              subject,
              previous,
              next: { ...previous, findings: [] },
              entries: closeFindings(
                previous.findings,
                this.#whyClosed(subject),
              ),
            }
          : [];
      }),
      now(),
    );
  }

  #mark(id: string): void {
    const cluster = this.deps.fleet.get(id)?.cluster;
    if (cluster && cluster.hub === this.hub && cluster.phase !== 'pending') {
      this.#dirty.add(id);
    } else {
      this.#dirty.delete(id);
    }
  }

  /** That this replica has lost a hub, or has yet to reach a cluster, says nothing about the cluster. */
  #writable(id: string): FleetEntry | undefined {
    const { fleet } = this.deps;
    const entry = fleet.get(id);
    const isUnseen =
      entry?.cluster.status === 'unknown' &&
      (fleet.isUntried(id) ||
        (this.hub !== undefined && isCutOff(entry.health)));
    return isUnseen ? undefined : entry;
  }

  async #writeBatch(batch: FleetEntry[]): Promise<void> {
    const { fleet, timeline, settings, metrics } = this.deps;
    const now = this.deps.now();
    const clusters = batch.map(entry => entry.cluster);
    const stored = await timeline.observations(clusters);
    const requested = await timeline.having(
      CREATED,
      clusters.filter(cluster => !stored.has(historyKey(cluster))),
    );
    const results = batch.map(entry => {
      const subject = entry.cluster;
      const previous = stored.get(historyKey(subject));
      const { next, entries, awaitsTime } = observe(previous, entry, {
        now,
        notifyAfter: settings.notifyAfter,
        administrators: settings.administrators,
        wasRequested: requested.includes(historyKey(subject)),
        // Evidence that has come since this entry was read has not been judged here.
        hasLookedSince: time =>
          fleet.lookSince(subject.id, time) && fleet.get(subject.id) === entry,
      });
      const muted = entry.hostedCluster
        ? recordOf(entry.hostedCluster).muted
        : entry.muted;
      return {
        entry,
        subject,
        previous,
        next,
        awaitsTime,
        entries: entries.map(item =>
          // Its pool looks after a warm cluster.
          subject.warm || (muted && !item.notice?.to)
            ? { ...item, notice: undefined }
            : item,
        ),
      };
    });

    const overtaken = await timeline.observe(
      results.filter(
        ({ previous, next }) =>
          !isDeepStrictEqual(previous, JSON.parse(JSON.stringify(next))),
      ),
      now,
    );
    for (const { entry, subject, entries, awaitsTime } of results) {
      if (overtaken.includes(subject)) {
        continue;
      }
      if (!awaitsTime && fleet.get(subject.id) === entry) {
        this.#dirty.delete(subject.id);
      }
      const duration = entries.some(item => item.once === READY)
        ? timeToReady(entry, now)
        : undefined;
      if (duration !== undefined) {
        metrics.becameReady(duration);
      }
    }
  }
}
