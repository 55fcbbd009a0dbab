export interface Spread {
  median: number;
  min: number;
  max: number;
}

/** By nearest rank, so that it is always a value that was seen. */
export function percentile(values: number[], rank: number): number {
  if (values.length === 0) {
    throw new Error('Nothing was measured');
  }
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.max(Math.ceil((rank / 100) * sorted.length) - 1, 0)];
}

export function spreadOf(values: number[]): Spread {
  const [median, min, max] = [50, 0, 100].map(rank => percentile(values, rank));
  return { median, min, max };
}

/** Three significant digits, and the range of a median. */
export function show(value: number | Spread): string {
  if (typeof value === 'number') {
    return value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
  }
  const { median, min, max } = value;
  return min === max
    ? show(median)
    : `${show(median)} (${show(min)} to ${show(max)})`;
}
