const FIRST = 250;

/** Waits that double up to a ceiling. Each is drawn from the upper half, so that many clients return spread out. */
export class Backoff {
  private failures = 0;

  constructor(private readonly ceiling: number) {}

  next(): number {
    const limit = Math.min(this.ceiling, FIRST * 2 ** this.failures++);
    return limit * (0.5 + Math.random() / 2);
  }

  reset(): void {
    this.failures = 0;
  }
}
