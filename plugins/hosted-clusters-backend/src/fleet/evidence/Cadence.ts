/**
 * How closely a cluster needs looking at. `polled` is the calm of hubs and attached clusters,
 * whose health no watch shows in full.
 */
export type Mood = 'calm' | 'polled' | 'troubled' | 'deleting';

/** Who goes first when the budget is short. */
export type Lane = 'prompt' | 'repeat' | 'sweep';

/** An interval that is a share of the time since the last change, within bounds in milliseconds. */
type Easing = [least: number, share: number, most: number];

const SECOND = 1_000;
const MINUTE = 60_000;

const GATHER: Record<Mood, Easing> = {
  calm: [10 * MINUTE, 1, 10 * MINUTE],
  polled: [MINUTE, 1, MINUTE],
  troubled: [5 * SECOND, 1 / 5, 2 * MINUTE],
  deleting: [SECOND, 1 / 20, 30 * SECOND],
};

/** A patience runs out with no event, and most of them soon after a change. */
const REVIEW: Record<Mood, Easing> = {
  calm: [30 * SECOND, 1 / 2, 10 * MINUTE],
  polled: [5 * SECOND, 1 / 10, 5 * MINUTE],
  troubled: [2 * SECOND, 1 / 20, 30 * SECOND],
  deleting: [2 * SECOND, 1 / 20, 30 * SECOND],
};

const LEAST_GAP = SECOND;

/** When one cluster is next diagnosed, and when its evidence is next gathered. Times are monotonic milliseconds. */
export class Cadence {
  reviewAt = Infinity;
  gatherAt = Infinity;
  lane: Lane = 'sweep';
  /** Called when the times have been set anew. */
  onPlanned?: () => void;
  private mood: Mood = 'calm';
  private changedAt = -Infinity;
  private gatheredAt = -Infinity;
  private owed = false;
  private readonly jitter = 0.75 + Math.random() / 4;

  /** A watched object has changed. */
  changed(now: number): void {
    this.changedAt = now;
    this.owed ||= this.mood !== 'calm';
  }

  /** The evidence no longer fits what the watches show. */
  outdated(now: number): void {
    this.changedAt = now;
    this.owed = true;
  }

  gathering(now: number): void {
    this.gatheredAt = now;
    this.owed = false;
  }

  diagnosed(mood: Mood, now: number): void {
    if (mood !== this.mood && mood !== 'calm' && mood !== 'polled') {
      this.outdated(now);
    }
    this.mood = mood;
    this.reviewAt = now + this.interval(REVIEW[mood], now);
    if (this.owed) {
      this.lane = 'prompt';
      this.gatherAt = Math.max(this.changedAt, this.gatheredAt + LEAST_GAP);
    } else {
      this.lane = mood === 'calm' ? 'sweep' : 'repeat';
      this.gatherAt = Math.max(
        0,
        this.gatheredAt + this.interval(GATHER[mood], this.gatheredAt),
      );
    }
    this.onPlanned?.();
  }

  private interval([least, share, most]: Easing, from: number): number {
    const quiet = from - this.changedAt || 0;
    return Math.min(most, Math.max(least, quiet * share)) * this.jitter;
  }
}
