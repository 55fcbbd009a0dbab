import type { Tally } from './Tally';

export interface JestReport {
  testResults: {
    name: string;
    status: string;
    assertionResults: { fullName: string; status: string }[];
  }[];
}

/** A file that broke outside any test, or that jest did not run at all, counts as one failure. */
export function tallyJestReport(
  files: string[],
  report: JestReport | undefined,
): Tally {
  const tally: Tally = { passed: 0, failed: [], skipped: [] };
  for (const file of files) {
    const result = report?.testResults.find(({ name }) =>
      name.endsWith(`/${file}`),
    );
    if (!result) {
      tally.failed.push(
        `${file} was not run; does its package.json have a "test" script?`,
      );
      continue;
    }
    const failedBefore = tally.failed.length;
    for (const { fullName, status } of result.assertionResults) {
      if (status === 'passed') {
        tally.passed += 1;
      } else {
        tally[status === 'failed' ? 'failed' : 'skipped'].push(
          `${file}: ${fullName}`,
        );
      }
    }
    if (result.status === 'failed' && tally.failed.length === failedBefore) {
      tally.failed.push(`${file} failed outside its tests`);
    }
  }
  return tally;
}
