import type { Row } from '../report/Row';
import { show } from '../report/statistics';
import type { Run } from '../Run';
import { costOfViews, type ViewCost } from './costOfViews';
import { type FleetFigures, measureFleet } from './measureFleet';
import { prepareSilence } from './prepareSilence';

/** What "flat" allows for noise, between fleets of which one is ten times the other. */
const FLAT = 1.5;

function limitRows(fleet: FleetFigures): Row[] {
  const { start, bareList, latency, loopDelay, bytesPerCluster } = fleet;
  const { ofClusters, ofGuests } = fleet.memory;
  const clusters = `${show(fleet.clusters)} clusters`;
  const timesBareList = start.median / bareList.median;
  const memoryRow = (
    id: string,
    of: string,
    figures: typeof ofGuests,
    limit: number,
  ): Row => ({
    id,
    measure: `Memory added by ${of}`,
    result: `${show(figures.resident)} MB resident, ${show(figures.heap)} MB of heap`,
    target: `${limit} MB`,
    met: figures.resident <= limit,
    figures: { ...figures },
  });
  return [
    {
      id: 'change-latency',
      measure: `From a change to the API, 50 a second in ${clusters}`,
      result: `p99 ${show(latency.p99)} ms, median ${show(latency.p50)} ms`,
      target: 'p99 under 250 ms',
      met: latency.p99 < 250,
      figures: latency,
    },
    {
      id: 'start',
      measure: `Start to synced, ${clusters}`,
      result: `${show(start)} ms: ${show(timesBareList)} times a bare list's ${show(bareList)}`,
      target: 'at most twice a bare list',
      met: timesBareList <= 2,
      figures: { start, bareList, timesBareList, bytesPerCluster },
    },
    memoryRow('memory-of-clusters', clusters, ofClusters, 150),
    memoryRow(
      'memory-of-guests',
      `${show(fleet.guests)} watched guests`,
      ofGuests,
      500,
    ),
    {
      id: 'loop-delay',
      measure: `Event-loop delay during a relist of ${clusters}`,
      result: `p99 ${show(loopDelay.p99)} ms, longest ${show(loopDelay.max)} ms`,
      target: 'p99 under 100 ms',
      met: loopDelay.p99.median < 100,
      figures: loopDelay,
    },
  ];
}

function growthRow(
  small: FleetFigures,
  large: FleetFigures,
  costs: ViewCost[],
): Row {
  const growth = (of: (fleet: FleetFigures) => number): number =>
    of(large) / of(small);
  const views = costs.map(cost => ({
    ...cost,
    growth: cost.large.median / cost.small.median,
  }));
  const viewsInWords = views.map(
    cost =>
      `${cost.view} ×${show(cost.growth)} (to ${show(cost.large.median)} ms)`,
  );
  const change = growth(fleet => fleet.cpuPerChange);
  const start = growth(fleet => fleet.start.median);
  const memory = growth(fleet => fleet.memory.ofClusters.resident);
  const linear = growth(fleet => fleet.clusters);
  return {
    id: 'growth',
    measure: `From ${show(small.clusters)} to ${show(large.clusters)} clusters`,
    result: `CPU of ${viewsInWords.join(', ')}, a change ×${show(change)} (to ${show(large.cpuPerChange)} ms); start ×${show(start)}, memory ×${show(memory)}`,
    target: `view and change flat (×${FLAT}); start and memory linear (×${linear})`,
    met:
      Math.max(change, ...views.map(cost => cost.growth)) <= FLAT &&
      Math.max(start, memory) <= linear,
    figures: {
      ...Object.fromEntries(
        views.flatMap(cost => [
          [cost.view, cost.growth],
          [`${cost.view}Cpu`, cost.large],
        ]),
      ),
      change,
      start,
      memory,
      cpuPerChange: large.cpuPerChange,
    },
  };
}

function idleRow({ idle, clusters, guests }: FleetFigures): Row {
  return {
    id: 'idle',
    measure: `Idle, ${show(clusters)} clusters and ${show(guests)} guests`,
    result: `${idle.writes} writes, ${idle.feedChanges} changes to the catalog's feed, ${show(idle.percentOfCore)}% of a core (${show(idle.settlingPercent)}% in the first ${show(idle.settlingSeconds)} s after the start)`,
    target: 'no write, no entity mutation, under 2% of a core',
    met: idle.writes + idle.feedChanges === 0 && idle.percentOfCore < 2,
    figures: { ...idle },
  };
}

function shutdownRow({ shutdown, clusters, guests }: FleetFigures): Row {
  return {
    id: 'shutdown',
    measure: `Shutdown, ${show(clusters)} clusters and ${show(guests)} guests`,
    result: `${show(shutdown.seconds)} s, exit code ${shutdown.exitCode}`,
    target: 'clean within 5 s',
    met: shutdown.exitCode === 0 && shutdown.seconds <= 5,
    figures: shutdown,
  };
}

/** Everything that is measured on the light server. */
export async function measureScale(run: Run): Promise<Row[]> {
  const { plan } = run;
  const smallFleet = await measureFleet(run, plan.small, 0);
  const measureSilence = plan.awaitsSilence && (await prepareSilence(run));
  const silence: Row[] = [];
  const largeFleet = await measureFleet(
    run,
    plan.large,
    plan.idleSeconds,
    async () => {
      if (measureSilence) {
        silence.push(await measureSilence());
      }
    },
  );
  run.progress('Views, in both fleets by turns');
  const costs = await costOfViews(run, {
    small: smallFleet.backend,
    large: largeFleet.backend,
  });
  const small = await smallFleet.finish();
  const large = await largeFleet.finish();
  return [
    ...limitRows(large),
    growthRow(small, large, costs),
    idleRow(large),
    ...silence,
    shutdownRow(large),
  ];
}
