import type { Cluster } from 'backstage-plugin-hosted-clusters-common';

/** True while a cluster wants workers and has none ready. One that is woken is `running` before it has any. */
export const lacksWorkers = ({ workers, readyWorkers }: Cluster): boolean =>
  Boolean(workers) && readyWorkers === 0;
