/** A token bucket: it allows `burst` at once, and `perSecond` in the long run. */
export class Budget {
  private tokens: number;
  private filledAt?: number;

  constructor(private readonly limits: { perSecond: number; burst: number }) {
    this.tokens = limits.burst;
  }

  /** Whether it can afford one at `now`, in milliseconds. */
  affords(now: number): boolean {
    const { perSecond, burst } = this.limits;
    const earned = ((now - (this.filledAt ?? now)) / 1000) * perSecond;
    this.tokens = Math.min(burst, this.tokens + earned);
    this.filledAt = now;
    return this.tokens >= 1;
  }

  /** Takes as many of the first `wanted` as it can afford. */
  take<T>(wanted: Iterable<T>, now: number): T[] {
    const taken: T[] = [];
    for (const item of this.affords(now) ? wanted : []) {
      taken.push(item);
      if (--this.tokens < 1) {
        break;
      }
    }
    return taken;
  }
}
