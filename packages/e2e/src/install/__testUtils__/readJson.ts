import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export function readJson(...path: string[]) {
  return JSON.parse(readFileSync(join(...path), 'utf8'));
}
