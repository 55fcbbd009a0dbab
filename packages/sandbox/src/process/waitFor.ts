import { setTimeout as sleep } from 'node:timers/promises';

export interface WaitOptions {
  /** Defaults to 60 000. */
  timeoutMs?: number;
  /** Defaults to 100. */
  intervalMs?: number;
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
  const { timeoutMs = 60_000, intervalMs = 100, signal } = options;
  const deadline = performance.now() + timeoutMs;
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
    if (performance.now() > deadline) {
      const what = options.what ?? 'a condition';
      throw new Error(`Waited ${timeoutMs} ms for ${what}: ${failure}`, {
        cause: failure,
      });
    }
    await sleep(intervalMs, undefined, { signal });
  }
}
