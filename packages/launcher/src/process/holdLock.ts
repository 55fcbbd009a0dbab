import { lock } from 'proper-lockfile';

/** A holder that was killed loses the lock after this long. */
export const LOCK_STALE_SECONDS = 10;

/** Takes the lock `<path>.lock`, and resolves to its release; or to `undefined` if it stays taken. */
export async function holdLock(
  path: string,
  patienceSeconds: number,
): Promise<(() => Promise<void>) | undefined> {
  try {
    const release = await lock(path, {
      realpath: false,
      stale: LOCK_STALE_SECONDS * 1000,
      update: 2000,
      retries: { retries: patienceSeconds * 2, factor: 1, minTimeout: 500 },
      // A laptop that slept has missed its updates, which is no reason to stop.
      onCompromised: () => {},
    });
    return () => release().catch(() => {});
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ELOCKED') {
      return undefined;
    }
    throw error;
  }
}
