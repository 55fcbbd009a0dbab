export interface Tally {
  passed: number;
  /** Their names. */
  failed: string[];
  skipped: string[];
}

export function addTallies(tallies: Tally[]): Tally {
  return {
    passed: tallies.reduce((sum, { passed }) => sum + passed, 0),
    failed: tallies.flatMap(({ failed }) => failed),
    skipped: tallies.flatMap(({ skipped }) => skipped),
  };
}

/** Names what was skipped and what failed. The last line is the counts and nothing else. */
export function formatTally({ passed, failed, skipped }: Tally): string {
  return [
    ...skipped.map(name => `Skipped: ${name}`),
    ...failed.map(name => `Failed: ${name}`),
    `${passed} passed, ${failed.length} failed, ${skipped.length} skipped\n`,
  ].join('\n');
}
