import type { Cluster } from 'backstage-plugin-hosted-clusters-common';
import { mark } from '../terminal/mark';
import type { Page } from '../terminal/Page';

export const workersOf = ({ workers, readyWorkers = 0 }: Cluster): string =>
  workers === undefined ? '' : `${readyWorkers}/${workers}`;

export function drawCluster(page: Page, cluster: Cluster): void {
  page.line(
    { text: cluster.id, style: 'bold' },
    '  ',
    mark(cluster.status),
    `, ${cluster.phase}`,
  );
  const facts = {
    Owner: cluster.owner,
    Hub: cluster.hub,
    Profile: cluster.profile,
    Version: cluster.version ?? cluster.desiredVersion,
    Workers: workersOf(cluster),
    Expires: cluster.expiresAt,
    API: cluster.apiUrl,
    Console: cluster.consoleUrl,
  };
  for (const [label, value] of Object.entries(facts)) {
    if (value) {
      page.line({ text: `  ${label.padEnd(10)}`, style: 'dim' }, value);
    }
  }
}
