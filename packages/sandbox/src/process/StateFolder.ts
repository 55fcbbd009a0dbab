import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export interface StateFolder {
  path: string;
  /** Removes the folder if it is a temporary one. */
  release(): Promise<void>;
}

export function removeFolder(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 3 });
}

export async function openStateFolder(given?: string): Promise<StateFolder> {
  if (given) {
    await mkdir(given, { recursive: true, mode: 0o700 });
    return { path: resolve(given), release: async () => {} };
  }
  const path = await mkdtemp(join(tmpdir(), 'hosted-clusters-sandbox-'));
  return { path, release: () => removeFolder(path) };
}
