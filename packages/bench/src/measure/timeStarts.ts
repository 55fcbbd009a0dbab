import type { Backend } from '../backend/Backend';
import type { LightFleet } from '../fleet/LightFleet';
import type { LightHub } from '../fleet/LightHub';
import { type Spread, spreadOf } from '../report/statistics';
import type { Run } from '../Run';

/** In milliseconds. */
export interface Starts {
  start: Spread;
  bareList: Spread;
}

async function timeStart(backend: Backend, hub: LightHub): Promise<number> {
  const count = hub.clusters.length;
  const { result } = await backend.spend(`start-${count}`, async () => {
    const firstRequest = hub.nextRequest();
    await backend.ask('startPlugin');
    const began = await firstRequest;
    await backend.untilFleet(
      'the hub to sync',
      page => page.totalItems === count && page.unsyncedHubs.length === 0,
      20,
    );
    return performance.now() - began;
  });
  return result;
}

/** The fleets take turns, and in each a start and a bare list do, so that all meet the same machine. */
export async function timeStarts(
  { plan }: Run,
  fleets: LightFleet[],
): Promise<Starts[]> {
  const times = fleets.map(fleet => ({
    fleet,
    starts: [] as number[],
    bareLists: [] as number[],
  }));
  for (let round = 0; round < plan.repeats; round++) {
    for (const { fleet, starts, bareLists } of times) {
      const { hubSideOnly, whole, clusters, starters } = fleet;
      bareLists.push(
        await hubSideOnly.ask('listBare', whole.config, 2 * clusters),
      );
      starts.push(await timeStart(starters[round], whole));
      await starters[round].stop();
    }
  }
  return times.map(({ starts, bareLists }) => ({
    start: spreadOf(starts),
    bareList: spreadOf(bareLists),
  }));
}
