import type { LoggerService } from '@backstage/backend-plugin-api';
import type { EventsService } from '@backstage/plugin-events-node';
import type { SignalsService } from '@backstage/plugin-signals-node';
import {
  CATALOG_EVENT_TOPIC,
  SIGNAL_CHANNEL,
} from 'backstage-plugin-hosted-clusters-common';
import type { Fleet } from '../fleet/types';

const GATHER_MS = 300;

/**
 * Tells pages and the catalog that the fleet has changed, and nothing more: each reads again with its own rights.
 * Returns a function that ends it.
 */
export function announceChanges(
  fleet: Fleet,
  {
    signals,
    events,
    logger,
  }: { signals: SignalsService; events: EventsService; logger: LoggerService },
): () => void {
  let timer: NodeJS.Timeout | undefined;
  let feed = fleet.catalogFeed();

  const announce = async (): Promise<void> => {
    timer = undefined;
    const before = feed;
    feed = fleet.catalogFeed();
    await Promise.all([
      signals.publish({
        recipients: { type: 'broadcast' },
        channel: SIGNAL_CHANNEL,
        message: {},
      }),
      feed !== before &&
        events.publish({ topic: CATALOG_EVENT_TOPIC, eventPayload: {} }),
    ]);
  };

  const unsubscribe = fleet.subscribe(() => {
    timer ??= setTimeout(
      () =>
        announce().catch(error =>
          logger.debug(`Could not announce a change: ${error}`),
        ),
      GATHER_MS,
    );
  });
  return () => {
    unsubscribe();
    clearTimeout(timer);
  };
}
