import type { LightFleet } from '../fleet/LightFleet';
import { type Spread, spreadOf } from '../report/statistics';
import type { Run } from '../Run';
import { expiryIsShown } from './makeChanges';

/** Of the event loop, in milliseconds. */
export interface LoopDelay {
  p99: Spread;
  max: number;
}

export async function delayInRelists(
  { plan }: Run,
  { backend, hubs }: LightFleet,
): Promise<LoopDelay> {
  const delays: { p99: number; max: number }[] = [];
  while (delays.length < plan.repeats) {
    const lasts = hubs.map(hub =>
      expiryIsShown(
        hub.clusters[hub.clusters.length - 1].name,
        hub.forceRelist(),
      ),
    );
    // The backoff before that is idle, and would flatter the figure.
    await Promise.race(hubs.map(hub => hub.nextRequest()));
    await backend.ask('watchLoop');
    await backend.spend('relist', () =>
      Promise.all(
        lasts.map(isShown =>
          backend.until('the relist', () => isShown(backend), 20),
        ),
      ),
    );
    delays.push(await backend.ask('loopDelay'));
  }
  return {
    p99: spreadOf(delays.map(({ p99 }) => p99)),
    max: Math.max(...delays.map(({ max }) => max)),
  };
}
