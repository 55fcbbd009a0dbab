import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fromRoot } from '../fromRoot';
import { holdLock, LOCK_STALE_SECONDS } from '../process/holdLock';

/** Where the portals on users' own hubs keep their state, inside the sandbox's. */
export const OWN_HUBS = 'own-hubs';

const MARKER = '.portal';

/** Takes a state folder for this process alone, and empties it on `reset`. Resolves to its release. */
export async function claimStateDir(
  dir: string,
  reset: boolean,
): Promise<() => Promise<void>> {
  await mkdir(dir, { recursive: true, mode: 0o700 });
  const entries = (await readdir(dir)).filter(name => name !== OWN_HUBS);
  if (
    entries.length > 0 &&
    !entries.includes(MARKER) &&
    dir !== fromRoot('.sandbox')
  ) {
    throw new Error(
      `${dir} holds other files; give --state-dir an empty or a new folder.`,
    );
  }
  await writeFile(join(dir, MARKER), '');

  const release = await holdLock(join(dir, MARKER), LOCK_STALE_SECONDS + 2);
  if (!release) {
    throw new Error(
      `Another portal is using ${dir}; stop it, or choose another folder with --state-dir.`,
    );
  }
  if (reset) {
    for (const name of entries.filter(entry => !entry.startsWith(MARKER))) {
      await rm(join(dir, name), { recursive: true, force: true });
    }
  }
  return release;
}
