import { availableParallelism, cpus, loadavg, totalmem, type } from 'node:os';

export function describeMachine(): string {
  return [
    `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}`,
    `${Math.round(totalmem() / 2 ** 30)} GiB`,
    type(),
    `Node ${process.versions.node}`,
    `load average ${loadavg()[0].toFixed(1)} at the start`,
  ].join(', ');
}
