import { setTimeout as sleep } from 'node:timers/promises';
import type { LightFleet } from '../fleet/LightFleet';
import { percentile } from '../report/statistics';
import type { Run } from '../Run';
import { type IsShown, makeChanges } from './makeChanges';

/** In milliseconds. */
export interface Latency {
  changes: number;
  p50: number;
  p99: number;
}

const LOST_AFTER_MS = 120_000;

/** As many clusters change in a fleet of any size. */
function changeIn<T>(
  { plan }: Run,
  { hubs: [hub] }: LightFleet,
  follow: (isShown: IsShown) => Promise<T>,
): Promise<T[]> {
  const clusters = hub.clusters.slice(0, plan.small.guests);
  return makeChanges({ hub, clusters, seconds: plan.changeSeconds }, follow);
}

export async function latencyOfChanges(
  run: Run,
  fleet: LightFleet,
): Promise<Latency> {
  const delays = await changeIn(run, fleet, async isShown => {
    const began = performance.now();
    while (!(await isShown(fleet.backend))) {
      const waited = performance.now() - began;
      if (waited > LOST_AFTER_MS) {
        throw new Error('A change has not reached the API.');
      }
      // Less often as it takes longer, or the polling would keep a backend that has fallen behind from catching up.
      await sleep(Math.max(5, waited / 4));
    }
    return performance.now() - began;
  });
  return {
    changes: delays.length,
    p50: percentile(delays, 50),
    p99: percentile(delays, 99),
  };
}

/** The backend's CPU time for one, in milliseconds. Nothing polls, as that costs more than the changes. */
export async function costOfChanges(
  run: Run,
  fleet: LightFleet,
): Promise<number> {
  const { result, cpu } = await fleet.backend.spend(
    `changes-${fleet.clusters}`,
    () => changeIn(run, fleet, async () => {}),
  );
  return cpu / result.length;
}
