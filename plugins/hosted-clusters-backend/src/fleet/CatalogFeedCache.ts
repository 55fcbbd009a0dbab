import { isDeepStrictEqual } from 'node:util';
import type {
  CatalogCluster,
  CatalogFeed,
  Cluster,
} from 'backstage-plugin-hosted-clusters-common';
import type { Fleet, Hub } from './types';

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

/** The catalog's feed, built again only after a change that the catalog can see. */
export class CatalogFeedCache {
  private feed: CatalogFeed = { items: [], unsyncedHubs: [] };
  private outdated = true;

  constructor(
    private readonly fleet: Pick<Fleet, 'entries' | 'subscribe'>,
    private readonly hubs: Hub[],
  ) {
    fleet.subscribe(({ before, after }) => {
      this.outdated ||= FIELDS.some(
        field => before?.cluster[field] !== after?.cluster[field],
      );
    });
  }

  get(): CatalogFeed {
    // A stale hub counts: another replica may have listed clusters that this one has not heard of.
    const unsyncedHubs = this.hubs
      .filter(hub => !hub.synced || hub.problem)
      .map(hub => hub.name);
    const items = this.outdated
      ? Array.from(this.fleet.entries(), ({ cluster }) =>
          project(cluster),
        ).sort((a, b) => (a.id < b.id ? -1 : 1))
      : this.feed.items;
    this.outdated = false;
    if (!isDeepStrictEqual({ items, unsyncedHubs }, this.feed)) {
      this.feed = { items, unsyncedHubs };
    }
    return this.feed;
  }
}
