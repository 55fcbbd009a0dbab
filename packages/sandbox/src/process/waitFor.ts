import { setTimeout as sleep } from 'node:timers/promises';

export interface WaitOptions {
  /** Defaults to 60 000. */
  timeoutMs?: number;
  /** The shortest pause between checks. Defaults to 100. */
  intervalMs?: number;
  /** Pauses grow with the time waited, up to this. Defaults to 500. */
  longestIntervalMs?: number;
  /** What is awaited, for the error message. */
  what?: string;
  signal?: AbortSignal;
}

/**
 * Repeats `check` until it neither throws nor returns `false` or `null`, and
 * resolves to its result. So a check may be a block of `expect` calls.
 *
 * A check that returns `undefined` has passed: to wait for an object, use
 * `admin.get`, which throws, and not `admin.find`.
 */
export async function waitFor<T>(
  check: () => T | Promise<T>,
  options: WaitOptions = {},
): Promise<Exclude<T, false | null>> {
  const {
    timeoutMs = 60_000,
    intervalMs = 100,
    longestIntervalMs = 500,
    signal,
  } = options;
  const startedAt = performance.now();
  for (;;) {
    let failure: unknown;
    try {
      const result = await check();
      if (result !== false && result !== null) {
        return result as Exclude<T, false | null>;
      }
      failure = `the check gave ${result}`;
    } catch (error) {
      failure = error;
    }
    const waited = performance.now() - startedAt;
    if (waited > timeoutMs) {
      const what = options.what ?? 'a condition';
      throw new Error(`Waited ${timeoutMs} ms for ${what}: ${failure}`, {
        cause: failure,
      });
    }
    // Checking takes the processor from what is awaited, so a long wait is checked less often.
    const pause = Math.max(intervalMs, Math.min(waited / 5, longestIntervalMs));
    await sleep(pause, undefined, { signal });
  }
}
