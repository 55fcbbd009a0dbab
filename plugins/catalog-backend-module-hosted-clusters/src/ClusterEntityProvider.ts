import type { LoggerService } from '@backstage/backend-plugin-api';
import { stringifyError } from '@backstage/errors';
import type {
  EntityProvider,
  EntityProviderConnection,
} from '@backstage/plugin-catalog-node';
import type {
  CatalogFeed,
  HostedClustersApi,
} from 'backstage-plugin-hosted-clusters-common';
import type { PublishedCluster } from './listPublished';
import { entityRefOf, hubOf, LOCATION, toEntity } from './toEntity';

export interface ProviderOptions {
  readFeed: HostedClustersApi['getCatalogFeed'];
  listPublished(): Promise<PublishedCluster[]>;
  defaultOwner: string;
  logger: LoggerService;
}

/** How often the catalog is asked what it has, to undo a removal by hand and to catch what a crash left. */
const AUDIT_INTERVAL_MS = 10 * 60_000;

/** A replica whose watch has gone silent notices within this. Until then it does not list a new cluster, and does not say why. */
const LAG_MS = 100_000;

/** The backend is often a moment behind the catalog at start-up, which is worth no warning. */
const QUIET_FAILURES = 5;

interface Published {
  uid?: string;
  hub?: string;
  /** The entity as JSON, where we know that the catalog has it so. */
  sent?: string;
  /** When we first knew of the cluster with this UID. */
  since: number;
}

/** Sends the catalog the difference between the backend's feed and what it has. */
export class ClusterEntityProvider implements EntityProvider {
  readonly #options: ProviderOptions;
  /** By id. */
  readonly #published = new Map<string, Published>();
  #connection?: EntityProviderConnection;
  #etag?: string;
  #auditedAt = -Infinity;
  #failures = 0;

  constructor(options: ProviderOptions) {
    this.#options = options;
  }

  getProviderName(): string {
    return 'hosted-clusters';
  }

  async connect(connection: EntityProviderConnection): Promise<void> {
    this.#connection = connection;
  }

  /** Never rejects: what fails is tried again by the next call, and changes nothing meanwhile. */
  async refresh(signal?: AbortSignal): Promise<void> {
    if (!this.#connection) {
      return;
    }
    const { logger, readFeed } = this.#options;
    try {
      const changed = await readFeed({ etag: this.#etag, signal });
      if (changed) {
        const { gone, undecided } = this.#missingFrom(changed.feed);
        await this.#publish(changed.feed, gone, this.#connection);
        this.#etag = undecided ? undefined : changed.etag;
      }
      if (Date.now() - this.#auditedAt >= AUDIT_INTERVAL_MS) {
        await this.#audit();
      }
      if (this.#failures > QUIET_FAILURES) {
        logger.info('The entities of hosted clusters are up to date again');
      }
      this.#failures = 0;
    } catch (error) {
      if (this.#failures++ === QUIET_FAILURES) {
        logger.warn(
          `The entities of hosted clusters stay as they are until this clears: ${stringifyError(error)}`,
        );
      }
    }
  }

  async #audit(): Promise<void> {
    const present = await this.#options.listPublished();
    const ids = new Set(present.map(({ id }) => id));
    for (const [id, published] of this.#published) {
      if (!ids.has(id)) {
        published.sent = undefined;
      }
    }
    // What the first audit finds is from before the start. Later, it is what another replica has added.
    const since = this.#auditedAt === -Infinity ? -Infinity : Date.now();
    for (const { id, hub } of present) {
      if (!this.#published.has(id)) {
        this.#published.set(id, { hub, since });
      }
    }
    // So that the next refresh gets the feed to compare with, changed or not.
    this.#etag = undefined;
    this.#auditedAt = Date.now();
  }

  /** The ids whose cluster has certainly gone, and whether time may add to them. */
  #missingFrom(feed: CatalogFeed): { gone: string[]; undecided: boolean } {
    const listed = new Set(feed.items.map(({ id }) => id));
    const deleted = new Set(feed.deleted);
    const gone: string[] = [];
    let undecided = false;
    for (const [id, { uid = '', hub = '', since }] of this.#published) {
      if (listed.has(id)) {
        continue;
      }
      const isSynced = !feed.unsyncedHubs.includes(hub);
      if (deleted.has(uid) || (isSynced && Date.now() - since >= LAG_MS)) {
        gone.push(id);
      } else {
        undecided ||= isSynced;
      }
    }
    return { gone, undecided };
  }

  async #publish(
    feed: CatalogFeed,
    removed: string[],
    connection: EntityProviderConnection,
  ): Promise<void> {
    const listed = feed.items.map(cluster => {
      const entity = toEntity(cluster, this.#options.defaultOwner);
      const known = this.#published.get(cluster.id);
      return { cluster, entity, known, sent: JSON.stringify(entity) };
    });
    const added = listed.filter(({ known, sent }) => known?.sent !== sent);
    if (added.length > 0 || removed.length > 0) {
      await connection.applyMutation({
        type: 'delta',
        added: added.map(({ entity }) => ({ entity, locationKey: LOCATION })),
        removed: removed.map(id => ({
          entityRef: entityRefOf(id),
          locationKey: LOCATION,
        })),
      });
    }

    removed.forEach(id => this.#published.delete(id));
    for (const { cluster, known, sent } of listed) {
      const { id, uid } = cluster;
      const since = known && known.uid === uid ? known.since : Date.now();
      this.#published.set(id, { uid, hub: hubOf(cluster), sent, since });
    }
  }
}
