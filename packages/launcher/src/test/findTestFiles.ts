import { globSync } from 'node:fs';
import { fromRoot } from '../fromRoot';

export type TestKind = 'unit' | 'api' | 'browser' | 'install';

function kindOf(file: string): TestKind {
  if (file.startsWith('packages/e2e/src/install/')) {
    return 'install';
  }
  if (file.startsWith('packages/e2e/')) {
    return 'browser';
  }
  return /\.api\.test\.tsx?$/.test(file) ? 'api' : 'unit';
}

/** The test files of one kind whose path matches any of the patterns, or all of them if there is none. */
export function findTestFiles(kind: TestKind, patterns: RegExp[]): string[] {
  return globSync('{packages,plugins}/*/src/**/*.test.{ts,tsx}', {
    cwd: fromRoot(),
  })
    .filter(file => kindOf(file) === kind)
    .filter(
      file =>
        patterns.length === 0 || patterns.some(pattern => pattern.test(file)),
    )
    .sort();
}
