import type { FleetSize } from '../Plan';
import { BASELINE } from '../report/baseline';
import type { Row } from '../report/Row';
import { show, type Spread } from '../report/statistics';
import type { ViewCost } from './costOfViews';
import type { Latency } from './measureChanges';
import type { Memory } from './memoryAdded';

/** What is measured in fleets of both sizes. */
export interface Growing extends FleetSize {
  startMs: Spread;
  memory: Memory;
  cpuPerChange: number;
}

/** What is measured in the large one. */
export interface FleetFigures extends Growing {
  idlePercentOfCore: number;
  latency: Latency;
  hiddenFaultSeconds: Spread;
}

export function limitRows(fleet: FleetFigures): Row[] {
  const { latency, idlePercentOfCore, memory, hiddenFaultSeconds } = fleet;
  const clusters = `${show(fleet.clusters)} clusters`;
  return [
    {
      id: 'change-latency',
      measure: `From a change to the API, 50 a second in ${clusters}`,
      result: `median ${show(latency.p50)} ms`,
      target: `twice the baseline's ${BASELINE.medianChangeMs} ms`,
      met: latency.p50 <= 2 * BASELINE.medianChangeMs,
      figures: { ...latency },
    },
    {
      id: 'idle',
      measure: `Idle CPU, ${clusters} and ${show(fleet.guests)} guests`,
      result: `${show(idlePercentOfCore)}% of a core`,
      target: `twice the baseline's ${BASELINE.idlePercentOfCore}%`,
      met: idlePercentOfCore <= 2 * BASELINE.idlePercentOfCore,
      figures: { idlePercentOfCore },
    },
    {
      id: 'memory-of-clusters',
      measure: `Memory added by ${clusters}`,
      result: `${show(memory.resident)} MB resident, ${show(memory.heap)} MB of heap`,
      target: '200 MB',
      met: memory.resident <= 200,
      figures: { ...memory },
    },
    {
      id: 'hidden-fault',
      measure: `Finding a fault that only a Warning event tells of, in ${clusters}`,
      result: `${show(hiddenFaultSeconds)} s`,
      target: 'within a minute',
      met: hiddenFaultSeconds.max <= 60,
      figures: { seconds: hiddenFaultSeconds },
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
  const figures = {
    ...Object.fromEntries(
      costs.map(cost => [cost.view, cost.large.median / cost.small.median]),
    ),
    change: growth(fleet => fleet.cpuPerChange),
    start: growth(fleet => fleet.startMs.median),
    memory: growth(fleet => fleet.memory.resident),
    heap: growth(fleet => fleet.memory.heap),
  };
  const linear = growth(fleet => fleet.clusters);
  return {
    id: 'growth',
    measure: `From ${show(small.clusters)} to ${show(large.clusters)} clusters`,
    result: Object.entries(figures)
      .map(([name, factor]) => `${name} ×${show(factor)}`)
      .join(', '),
    target: `nothing worse than linear (×${linear})`,
    met: Math.max(...Object.values(figures)) <= linear,
    figures,
  };
}
