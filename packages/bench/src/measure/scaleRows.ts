import type { FleetSize } from '../Plan';
import type { Row } from '../report/Row';
import { show } from '../report/statistics';
import type { ViewCost } from './costOfViews';
import type { LoopDelay } from './delayInRelists';
import type { Latency } from './measureChanges';
import type { Memory } from './memoryAdded';
import type { Starts } from './timeStarts';
import type { Idleness } from './watchIdle';

/** What is measured in fleets of both sizes. */
export interface Growing extends FleetSize, Starts {
  ofClusters: Memory;
  cpuPerChange: number;
}

/** What is measured in the large one. */
export interface FleetFigures extends Growing {
  bytesPerCluster: number;
  ofGuests: Memory;
  idle: Idleness;
  latency: Latency;
  loopDelay: LoopDelay;
  shutdown: { seconds: number; exitCode: number };
}

/** What "flat" allows for noise, between fleets of which one is ten times the other. */
const FLAT = 1.5;

export function limitRows(fleet: FleetFigures): Row[] {
  const { start, bareList, latency, loopDelay, bytesPerCluster } = fleet;
  const { ofClusters, ofGuests } = fleet;
  const clusters = `${show(fleet.clusters)} clusters`;
  const timesBareList = start.median / bareList.median;
  const memoryRow = (
    id: string,
    of: string,
    figures: Memory,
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
      figures: { ...latency },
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
      figures: { ...loopDelay },
    },
  ];
}

export function growthRow(
  small: Growing,
  large: Growing,
  costs: ViewCost[],
): Row {
  const growth = (of: (fleet: Growing) => number): number =>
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
  const memory = growth(fleet => fleet.ofClusters.resident);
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

export function idleRow({ idle, clusters, guests }: FleetFigures): Row {
  return {
    id: 'idle',
    measure: `Idle, ${show(clusters)} clusters and ${show(guests)} guests`,
    result: `${idle.writes} writes, ${idle.feedChanges} changes to the catalog's feed, ${show(idle.percentOfCore)}% of a core (${show(idle.settlingPercent)}% in the first ${show(idle.settlingSeconds)} s after the start)`,
    target: 'no write, no entity mutation, under 2% of a core',
    met: idle.writes + idle.feedChanges === 0 && idle.percentOfCore < 2,
    figures: { ...idle },
  };
}

export function shutdownRow({ shutdown, clusters, guests }: FleetFigures): Row {
  return {
    id: 'shutdown',
    measure: `Shutdown, ${show(clusters)} clusters and ${show(guests)} guests`,
    result: `${show(shutdown.seconds)} s, exit code ${shutdown.exitCode}`,
    target: 'clean within 5 s',
    met: shutdown.exitCode === 0 && shutdown.seconds <= 5,
    figures: shutdown,
  };
}
