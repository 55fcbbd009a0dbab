import { createHash } from 'node:crypto';
import { globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const TEST_CODE = /\.test\.tsx?$|__testUtils__|__fixtures__/;

/** A digest of the names and contents of the files that match, tests left out. */
export function hashSources(root: string, patterns: string[]): string {
  const hash = createHash('sha256');
  for (const file of globSync(patterns, { cwd: root }).sort()) {
    const path = join(root, file);
    if (!TEST_CODE.test(file) && statSync(path).isFile()) {
      hash.update(`${file}\0`).update(readFileSync(path)).update('\0');
    }
  }
  return hash.digest('hex');
}
