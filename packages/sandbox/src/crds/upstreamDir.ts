import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

/**
 * The folder of other projects' CRDs and captures that `UPSTREAM_DIR` names,
 * or `undefined` if there is none. Tests that need it skip without it.
 */
export function upstreamDir(): string | undefined {
  const dir = process.env.UPSTREAM_DIR;
  return dir && existsSync(join(dir, 'crds')) ? resolve(dir) : undefined;
}
