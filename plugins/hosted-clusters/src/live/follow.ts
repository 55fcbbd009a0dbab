import { toError } from '@backstage/errors';
import type { SignalApi } from '@backstage/plugin-signals-react';
import { isForbidden } from './httpStatusOf';
import { listen } from './listen';

const POLL_MS = 5_000;
const DEADLINE_MS = 15_000;

export interface Follower {
  refresh(): void;
  stop(): void;
}

/**
 * Reads now and whenever the fleet may have changed: one read at a time, and none in a hidden tab. It polls only
 * while no signals arrive, or reads fail.
 */
export function follow<T>(options: {
  signals?: SignalApi;
  read(signal: AbortSignal): Promise<T>;
  onValue(value: T): void;
  /** @param knownAt - when the last value was last known to be true */
  onError(error: Error, knownAt?: string): void;
}): Follower {
  const { signals, read, onValue, onError } = options;
  let reading: AbortController | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let again = false;
  let stopped = false;
  let failing = false;
  let askedAt = 0;
  let knownAt: string | undefined;

  const listener =
    signals &&
    listen(signals, {
      onChange: refresh,
      onSilence: refresh,
      onQuietSince(changedAt) {
        if (changedAt > askedAt) {
          refresh();
        } else if (!failing && !reading) {
          knownAt = new Date().toISOString();
          clearTimeout(timer);
        }
      },
    });

  function succeed(value: T): void {
    failing = false;
    knownAt = new Date(askedAt).toISOString();
    if (!listener?.isAlive()) {
      timer = setTimeout(refresh, POLL_MS);
    }
    onValue(value);
  }

  function fail(error: unknown): void {
    failing = true;
    if (!isForbidden(error)) {
      timer = setTimeout(refresh, POLL_MS);
    }
    onError(toError(error), knownAt);
  }

  async function refresh(): Promise<void> {
    if (stopped || document.hidden) {
      return;
    }
    if (reading) {
      again = true;
      return;
    }
    clearTimeout(timer);
    const abort = new AbortController();
    const deadline = setTimeout(() => abort.abort(), DEADLINE_MS);
    reading = abort;
    again = false;
    askedAt = Date.now();
    await read(abort.signal).then(
      value => stopped || succeed(value),
      error => stopped || fail(error),
    );
    clearTimeout(deadline);
    reading = undefined;
    if (again) {
      refresh();
    }
  }

  document.addEventListener('visibilitychange', refresh);
  window.addEventListener('offline', refresh);
  window.addEventListener('online', refresh);
  refresh();

  return {
    refresh,
    stop() {
      stopped = true;
      clearTimeout(timer);
      reading?.abort();
      listener?.stop();
      document.removeEventListener('visibilitychange', refresh);
      window.removeEventListener('offline', refresh);
      window.removeEventListener('online', refresh);
    },
  };
}
