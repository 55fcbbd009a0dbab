import { isDeepStrictEqual } from 'node:util';
import type {
  CatalogCluster,
  CatalogFeed,
  Cluster,
} from 'backstage-plugin-hosted-clusters-common';
import type { WatchedHub } from './hub/WatchedHub';
import type { Fleet, FleetChange } from './types';

const FIELDS: (keyof CatalogCluster)[] = [
  'id',
  'kind',
  'name',
  'owner',
  'hub',
  'namespace',
  'profile',
  'platform',
  'apiUrl',
  'consoleUrl',
];

function project(cluster: Cluster): CatalogCluster {
  return Object.fromEntries(
    FIELDS.flatMap(field => (cluster[field] ? [[field, cluster[field]]] : [])),
  ) as CatalogCluster;
}

/** The entities of more deletions than this, made at once, leave the catalog a little later. */
const DELETIONS_KEPT = 200;

/**
 * Whether the hub may have clusters that the fleet lacks. Another replica may have listed some that a stale one has not
 * heard of, and an API that is not served may still store its objects.
 */
const isInDoubt = (hub: WatchedHub): boolean =>
  !hub.synced || hub.problem !== undefined || !hub.servesHostedClusters;

/** The catalog's feed, built again only after a change that the catalog can see. */
export class CatalogFeedCache {
  private feed: CatalogFeed = { items: [], unsyncedHubs: [], deleted: [] };
  private readonly deleted = new Set<string>();
  private outdated = true;

  constructor(
    private readonly fleet: Pick<Fleet, 'entries' | 'subscribe'>,
    private readonly hubs: WatchedHub[],
  ) {
    fleet.subscribe(change => this.onChange(change));
  }

  get(): CatalogFeed {
    const unsyncedHubs = this.hubs.filter(isInDoubt).map(hub => hub.name);
    const next = this.outdated
      ? {
          items: Array.from(this.fleet.entries(), ({ cluster }) =>
            project(cluster),
          ).sort((a, b) => (a.id < b.id ? -1 : 1)),
          unsyncedHubs,
          deleted: [...this.deleted],
        }
      : { ...this.feed, unsyncedHubs };
    this.outdated = false;
    if (!isDeepStrictEqual(next, this.feed)) {
      this.feed = next;
    }
    return this.feed;
  }

  private onChange({ id, before, after }: FleetChange): void {
    this.outdated ||= FIELDS.some(
      field => before?.cluster[field] !== after?.cluster[field],
    );
    this.deleted.delete(id);
    const hub = !after && this.hubs.find(h => h.name === before?.cluster.hub);
    if (hub && hub.servesHostedClusters) {
      const [oldest] = this.deleted.add(id);
      if (this.deleted.size > DELETIONS_KEPT) {
        this.deleted.delete(oldest);
      }
    }
  }
}
