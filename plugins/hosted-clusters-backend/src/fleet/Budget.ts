/** A token bucket: it allows `burst` at once, and `perSecond` in the long run. */
export class Budget {
  private tokens: number;
  private filledAt?: number;

  constructor(private readonly limits: { perSecond: number; burst: number }) {
    this.tokens = limits.burst;
  }

  /** Takes as many of the first `wanted` as it can afford at `now`, in milliseconds. */
  take<T>(wanted: Iterable<T>, now: number): T[] {
    const { perSecond, burst } = this.limits;
    const earned = ((now - (this.filledAt ?? now)) / 1000) * perSecond;
    this.tokens = Math.min(burst, this.tokens + earned);
    this.filledAt = now;
    const taken: T[] = [];
    for (const item of this.tokens < 1 ? [] : wanted) {
      taken.push(item);
      if (--this.tokens < 1) {
        break;
      }
    }
    return taken;
  }
}
