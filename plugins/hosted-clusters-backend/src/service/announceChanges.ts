import type { LoggerService } from '@backstage/backend-plugin-api';
import type { EventsService } from '@backstage/plugin-events-node';
import type { SignalsService } from '@backstage/plugin-signals-node';
import {
  CATALOG_EVENT_TOPIC,
  SIGNAL_CHANNEL,
} from 'backstage-plugin-hosted-clusters-common';
import { outsideRequest } from '../outsideRequest';
import type { Services } from './Services';

const GATHER_MS = 50;
/** Each signal costs a read for every open page. */
const SPACING_MS = 300;
/** Soon, for a page whose socket was still opening when the change was announced. */
const FIRST_BEAT_MS = 1_000;
/** Pages take 25 s of silence for a broken connection. */
const BEAT_MS = 15_000;

/**
 * Tells pages and the catalog that the fleet has changed, and nothing more: each reads again with its own rights.
 * Between changes, a heartbeat says how long ago the last one was. By it a page knows that its socket works, and
 * whether it has missed a signal. Returns a function that ends it.
 */
export function announceChanges(
  { fleet, timeline }: Pick<Services, 'fleet' | 'timeline'>,
  {
    signals,
    events,
    logger,
  }: {
    signals: SignalsService;
    events: EventsService;
    logger: LoggerService;
  },
): () => void {
  let feed = fleet.catalogFeed();
  let changedAt = performance.now();
  let announcedAt = -Infinity;
  let gathering = false;
  let timer = setTimeout(beat, FIRST_BEAT_MS);

  function ignore(error: Error): void {
    logger.debug(`Could not announce a change: ${error}`);
  }

  function signal(message: { quietMs?: number }): void {
    signals
      .publish({
        recipients: { type: 'broadcast' },
        channel: SIGNAL_CHANNEL,
        message,
      })
      .catch(ignore);
  }

  function beat(): void {
    timer = setTimeout(beat, BEAT_MS);
    signal({ quietMs: Math.round(performance.now() - changedAt) });
  }

  function announce(): void {
    gathering = false;
    announcedAt = performance.now();
    timer = setTimeout(beat, FIRST_BEAT_MS);
    signal({});
    const before = feed;
    feed = fleet.catalogFeed();
    if (feed !== before) {
      events
        .publish({ topic: CATALOG_EVENT_TOPIC, eventPayload: {} })
        .catch(ignore);
    }
  }

  function onChange(): void {
    changedAt = performance.now();
    if (!gathering) {
      gathering = true;
      clearTimeout(timer);
      const wait = Math.max(GATHER_MS, announcedAt + SPACING_MS - changedAt);
      timer = outsideRequest(() => setTimeout(announce, wait));
    }
  }

  const subscriptions = [
    fleet.subscribe(onChange),
    timeline.subscribe(onChange),
  ];
  return () => {
    subscriptions.forEach(unsubscribe => unsubscribe());
    clearTimeout(timer);
  };
}
