import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isPortFree } from './freePort';
import { recall, store } from './remember';

/**
 * Refuses a state folder that a running sandbox uses, since two etcds would
 * fight over its data. Gives the function that unlocks it.
 */
export async function lockFolder(dir: string): Promise<() => Promise<void>> {
  const path = join(dir, 'lock.json');
  const holder = await recall<number>(path);
  // After a kill the lock stays, and its process id may have gone to another.
  const hubPort = await recall<number>(join(dir, 'hub', 'port.json'));
  if (holder && isAlive(holder) && !(hubPort && (await isPortFree(hubPort)))) {
    throw new Error(
      `Process ${holder} already runs a sandbox in ${dir}. Stop it first.`,
    );
  }
  await store(path, process.pid);
  return () => rm(path, { force: true });
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
