import type { SignalApi } from '@backstage/plugin-signals-react';
import { SIGNAL_CHANNEL } from 'backstage-plugin-hosted-clusters-common';

/** The backend's heartbeat comes every 15 s. */
const SILENCE_MS = 25_000;

export interface Listener {
  /** False from a silence until the next signal. */
  isAlive(): boolean;
  stop(): void;
}

/** Listens to the fleet's signals. Their client does not report a broken socket, so only a silence shows one. */
export function listen(
  signals: SignalApi,
  handlers: {
    onChange(): void;
    /** A heartbeat, with the time of the last change by this browser's clock. */
    onQuietSince(changedAt: number): void;
    onSilence(): void;
  },
): Listener {
  let alive = true;
  let timer = setTimeout(noteSilence, SILENCE_MS);
  let subscription = signals.subscribe(SIGNAL_CHANNEL, hear);

  function hear({ quietMs }: { quietMs?: number }): void {
    alive = true;
    clearTimeout(timer);
    timer = setTimeout(noteSilence, SILENCE_MS);
    if (quietMs === undefined) {
      handlers.onChange();
    } else {
      handlers.onQuietSince(Date.now() - quietMs);
    }
  }

  function noteSilence(): void {
    alive = false;
    timer = setTimeout(noteSilence, SILENCE_MS);
    // A socket that the server closed cleanly is reopened only by a new subscription.
    subscription.unsubscribe();
    subscription = signals.subscribe(SIGNAL_CHANNEL, hear);
    handlers.onSilence();
  }

  return {
    isAlive: () => alive,
    stop() {
      clearTimeout(timer);
      subscription.unsubscribe();
    },
  };
}
