import perfHooks from 'node:perf_hooks';
import { outsideRequest } from '../outsideRequest';
import { Budget } from './Budget';
import type { Cadence, Lane } from './evidence/Cadence';

/** A cluster that is looked at again as time passes. */
export interface Paced {
  readonly cadence: Cadence;
  review(): void;
  canGather(): boolean;
  gather(): void;
}

/** How far ahead a look through the whole fleet plans, in milliseconds. */
const HORIZON = 8_000;
/** Between two ticks while nothing is near. Each waking costs an idle backend more than the tick's own work. */
const REST = 2_000;

function isDueBy({ cadence }: Paced, time: number): boolean {
  const { reviewAt, gatherAt, lane } = cadence;
  return reviewAt <= time || (gatherAt <= time && lane !== 'sweep');
}

/** Starts all of the fleet's work that no event asks for, from one timer and within fleet-wide budgets. */
export class Pacer {
  private readonly clusters = new Set<Paced>();
  /** Those that may need a review or prompt evidence before `plannedUntil`. Most ticks look at these alone. */
  private readonly near = new Set<Paced>();
  private plannedUntil = 0;
  private readonly dialling = {
    first: new Set<() => void>(),
    again: new Set<() => void>(),
  };
  private timer?: NodeJS.Timeout;
  /** True while the next tick is further off than `interval`. */
  private isResting = false;
  /** One gathering is some twenty requests, shared between the hub and the guest. */
  private readonly gatherings = new Budget({ perSecond: 5, burst: 20 });
  private readonly sweeps = new Budget({ perSecond: 1 / 8, burst: 20 });
  private readonly reviews = new Budget({ perSecond: 200, burst: 200 });
  /** A handshake and three lists each, which must leave the backend free to answer. */
  private readonly connections = new Budget({ perSecond: 50, burst: 25 });
  /** Handshakes that the process is too slow for would time out, and come back as more work. */
  private readonly connectionsWhileBusy = new Budget({
    perSecond: 4,
    burst: 2,
  });
  private usage = perfHooks.performance.eventLoopUtilization();

  /** @param interval - between two ticks while work is near, in milliseconds */
  constructor(private readonly interval = 250) {}

  add(cluster: Paced): void {
    this.clusters.add(cluster);
    cluster.cadence.onPlanned = () => {
      this.near.add(cluster);
      this.wake();
    };
    cluster.cadence.onPlanned();
  }

  remove(cluster: Paced): void {
    this.clusters.delete(cluster);
    this.near.delete(cluster);
    cluster.cadence.onPlanned = undefined;
  }

  /** Calls `connect` when its turn comes, a new cluster's before any retry. Returns how to withdraw it. */
  admit(attempt: 'first' | 'again', connect: () => void): () => void {
    this.dialling[attempt].add(connect);
    this.wake();
    return () => this.dialling[attempt].delete(connect);
  }

  start(): void {
    this.tickAfter(this.interval);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.isResting = false;
  }

  private wake(): void {
    if (this.isResting) {
      outsideRequest(() => this.tickAfter(this.interval));
    }
  }

  private tickAfter(delay: number): void {
    clearTimeout(this.timer);
    this.isResting = delay > this.interval;
    this.timer = setTimeout(() => {
      this.tickAfter(this.interval);
      const now = performance.now();
      this.tick(now);
      if (this.isQuietUntil(now + REST)) {
        this.tickAfter(REST);
      }
    }, delay);
  }

  /** Sweeps do not count: none is the worse for a late start. */
  private isQuietUntil(time: number): boolean {
    const { first, again } = this.dialling;
    if (first.size + again.size > 0) {
      return false;
    }
    for (const cluster of this.near) {
      if (isDueBy(cluster, time)) {
        return false;
      }
    }
    return true;
  }

  /** Whether the event loop has hardly rested since the last call. */
  private isBusy(): boolean {
    const before = this.usage;
    this.usage = perfHooks.performance.eventLoopUtilization();
    return (
      perfHooks.performance.eventLoopUtilization(this.usage, before)
        .utilization > 0.9
    );
  }

  private planAhead(now: number): void {
    this.plannedUntil = now + HORIZON;
    this.near.clear();
    for (const cluster of this.clusters) {
      if (isDueBy(cluster, this.plannedUntil)) {
        this.near.add(cluster);
      }
    }
  }

  private tick(now: number): void {
    const busy = this.isBusy();
    const connections = busy ? this.connectionsWhileBusy : this.connections;
    for (const waiting of [this.dialling.first, this.dialling.again]) {
      for (const connect of connections.take(waiting, now)) {
        waiting.delete(connect);
        connect();
      }
    }

    if (now + REST >= this.plannedUntil) {
      this.planAhead(now);
    }
    const maySweep = !busy && this.sweeps.affords(now);
    const toReview: Paced[] = [];
    const due: Record<Lane, Paced[]> = { prompt: [], repeat: [], sweep: [] };
    for (const cluster of maySweep ? this.clusters : this.near) {
      const { reviewAt, gatherAt, lane } = cluster.cadence;
      if (reviewAt <= now) {
        toReview.push(cluster);
      }
      if (gatherAt <= now) {
        due[lane].push(cluster);
      }
    }

    toReview.sort((a, b) => a.cadence.reviewAt - b.cadence.reviewAt);
    this.reviews.take(toReview, now).forEach(cluster => cluster.review());
    [
      ...this.gatherings.take(inTurn(due.prompt, due.repeat), now),
      ...this.sweeps.take(maySweep ? inTurn(due.sweep) : [], now),
    ].forEach(cluster => cluster.gather());
  }
}

/** Lane by lane, the longest overdue first. It does no work until a budget asks for a cluster. */
function* inTurn(...lanes: Paced[][]): Generator<Paced> {
  for (const lane of lanes) {
    lane.sort((a, b) => a.cadence.gatherAt - b.cadence.gatherAt);
    for (const cluster of lane) {
      if (cluster.canGather()) {
        yield cluster;
      }
    }
  }
}
