import { toError } from '@backstage/errors';
import type { SignalApi } from '@backstage/plugin-signals-react';
import { SIGNAL_CHANNEL } from 'backstage-plugin-hosted-clusters-common';
import { isForbidden } from './httpStatusOf';

const POLL_MS = 5_000;
const DEADLINE_MS = 15_000;
/**
 * The signals client reports neither that its socket is open nor that it broke, so silence proves nothing. Two
 * early reads cover the ticks lost while it connects; the last figure bounds how long a dead backend goes unseen.
 */
const SILENCE_MS = [2_000, 8_000, 30_000];

export interface Follower {
  refresh(): void;
  stop(): void;
}

/** Reads now and whenever the fleet may have changed: one read at a time, and none in a hidden tab. */
export function follow<T>(options: {
  signals?: SignalApi;
  read(signal: AbortSignal): Promise<T>;
  onValue(value: T): void;
  onError(error: Error): void;
}): Follower {
  const { signals, read, onValue, onError } = options;
  let reading: AbortController | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let again = false;
  let stopped = false;
  let failing = false;
  let successes = 0;
  let subscription = signals?.subscribe(SIGNAL_CHANNEL, refresh);

  function succeed(value: T): void {
    if (failing) {
      // A socket that the server closed cleanly is reopened only by a new subscription.
      const old = subscription;
      subscription = signals?.subscribe(SIGNAL_CHANNEL, refresh);
      old?.unsubscribe();
    }
    failing = false;
    const silence = SILENCE_MS[Math.min(successes++, SILENCE_MS.length - 1)];
    timer = setTimeout(refresh, signals ? silence : POLL_MS);
    onValue(value);
  }

  function fail(error: unknown): void {
    failing = true;
    successes = 0;
    if (!isForbidden(error)) {
      timer = setTimeout(refresh, POLL_MS);
    }
    onError(toError(error));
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
      subscription?.unsubscribe();
      document.removeEventListener('visibilitychange', refresh);
      window.removeEventListener('offline', refresh);
      window.removeEventListener('online', refresh);
    },
  };
}
