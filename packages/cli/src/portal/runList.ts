import type {
  Cluster,
  ClusterQuery,
} from 'backstage-plugin-hosted-clusters-common';
import { EXIT } from '../CliError';
import type { Run } from '../Subcommand';
import { mark } from '../terminal/mark';
import type { Span } from '../terminal/Page';
import { workersOf } from './drawCluster';
import { Portal } from './Portal';

type Options = Pick<ClusterQuery, 'owner' | 'mine' | 'status' | 'hub'> & {
  search?: string;
  json?: boolean;
};

const TITLES = [
  'ID',
  'STATUS',
  'PHASE',
  'OWNER',
  'VERSION',
  'WORKERS',
  'EXPIRES',
  'CAUSE',
];

const rowOf = (cluster: Cluster): Span[] => [
  cluster.id,
  mark(cluster.status),
  cluster.stale && !cluster.onlyGuestIsStale
    ? `${cluster.phase} (stale)`
    : cluster.phase,
  cluster.owner?.replace('group:default/', '') ?? '',
  cluster.version ?? '',
  workersOf(cluster),
  cluster.expiresAt?.replace(/:\d\d(\.\d+)?Z$/, 'Z') ?? '',
  cluster.rootFinding?.cause ?? '',
];

export const runList: Run<Options> = async (
  { json, search, ...filters },
  terminal,
) => {
  const portal = new Portal(terminal);
  const items: Cluster[] = [];
  const unsyncedHubs = new Set<string>();
  let cursor: string | undefined;
  do {
    const query = { ...filters, q: search, limit: 500, cursor };
    const page = await portal.call(api => api.listClusters(query));
    items.push(...page.items);
    page.unsyncedHubs.forEach(hub => unsyncedHubs.add(hub));
    cursor = page.pageInfo.nextCursor;
  } while (cursor);

  if (json) {
    terminal.json({ items, unsyncedHubs: [...unsyncedHubs] });
  } else if (items.length > 0) {
    const titles = TITLES.map((text): Span => ({ text, style: 'dim' }));
    terminal.show(page => page.table([titles, ...items.map(rowOf)]));
  } else {
    terminal.note('No cluster was found.');
  }
  unsyncedHubs.forEach(hub =>
    terminal.note(
      `warning: The hub ${hub} has not answered, so its clusters are missing.`,
    ),
  );
  return EXIT.ok;
};
