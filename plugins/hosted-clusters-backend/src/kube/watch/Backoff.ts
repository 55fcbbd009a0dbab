const FIRST_WAIT = 250;

/** In milliseconds. Between the two, the ceiling is a tenth of the time for which the failures have lasted. */
export interface Ceiling {
  atFirst: number;
  atLast: number;
}

/** Waits that double up to a ceiling. Each is drawn from the upper half, so that many clients return spread out. */
export class Backoff {
  private failures = 0;
  private waited = 0;

  constructor(private readonly ceiling: Ceiling) {}

  next(): number {
    const { atFirst, atLast } = this.ceiling;
    const limit = Math.min(
      FIRST_WAIT * 2 ** this.failures++,
      Math.max(atFirst, this.waited / 10),
      atLast,
    );
    const wait = limit * (0.5 + Math.random() / 2);
    this.waited += wait;
    return wait;
  }

  reset(): void {
    this.failures = 0;
    this.waited = 0;
  }
}
