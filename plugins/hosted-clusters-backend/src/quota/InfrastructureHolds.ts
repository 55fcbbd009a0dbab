import type { LoggerService } from '@backstage/backend-plugin-api';
import type {
  ConfiguredSet,
  InfrastructureSets,
  SetReference,
} from 'backstage-plugin-hosted-clusters-node/internal';
import type { Database } from '../database/Database';
import type { Fleet, Hub } from '../fleet/types';
import { isKubeError } from '../kube/KubeError';
import {
  CONFIG_MAP,
  fromConfigMap,
  HOLD_LABEL,
  holdsTable,
  readHolds,
  toConfigMap,
  toRow,
  type Hold,
} from './Hold';

/**
 * The sets that are not leased again until an administrator clears them. Each hold is a ConfigMap beside the clusters.
 * The database has a copy, which reservations read, and which stands in while a hub is down or refuses the ConfigMap.
 */
export class InfrastructureHolds {
  constructor(
    private readonly deps: {
      database: Database;
      fleet: Fleet;
      sets: InfrastructureSets;
      logger: LoggerService;
    },
  ) {}

  /** The names of the set that a cluster uses. One that was made elsewhere has none on record. */
  namesOf(cluster: SetReference): SetReference {
    const [set] = this.deps.sets.matching(cluster);
    return cluster.infrastructure
      ? cluster
      : { profile: set?.profile.name, infrastructure: set?.name };
  }

  async add(hold: Hold, hub: Hub, namespace: string): Promise<void> {
    await this.deps.database.write(tx =>
      holdsTable(tx).insert(toRow(hold)).onConflict('id').ignore(),
    );
    await this.#writeToHub(hold, hub, namespace);
  }

  async clear(set: ConfiguredSet): Promise<void> {
    const { database, fleet, sets } = this.deps;
    for (const hold of await database.read(readHolds)) {
      if (sets.matching(hold).includes(set)) {
        const hub = hold.location && fleet.hub(hold.location.hub);
        const namespace = hold.location?.namespace;
        const ref = { ...CONFIG_MAP, namespace, name: hold.id };
        const configMap = await hub?.client.find(ref);
        if (configMap) {
          await hub?.client.delete(ref, { uid: configMap.metadata.uid });
        }
        await this.#forget(hold);
      }
    }
  }

  /** Makes the database's copy say what a hub says. Rejects when the hub does not answer. */
  async readFromHub(hub: Hub): Promise<void> {
    const { database, sets } = this.deps;
    // Read before the hub is, so that a hold which is added meanwhile is not taken for a cleared one.
    const known = (await database.read(readHolds)).filter(
      ({ location }) => location?.hub === hub.name,
    );
    const namespaces = new Set([
      ...known.flatMap(({ location }) => location?.namespace ?? []),
      ...sets.all
        .filter(({ profile }) => profile.hubs.includes(hub.name))
        .map(({ profile }) => profile.namespace),
    ]);
    for (const namespace of hub.viewOnly ? [] : namespaces) {
      const copies = known.filter(one => one.location?.namespace === namespace);
      const holds = (await this.#list(hub, namespace)) ?? copies;
      for (const hold of holds) {
        if (!copies.some(({ id }) => id === hold.id)) {
          await this.#remember(hold, hub, namespace);
        }
      }
      for (const copy of copies) {
        if (!holds.some(({ id }) => id === copy.id)) {
          await this.#forget(copy);
        }
      }
    }
  }

  /** As `readFromHub`, and also writes the holds that only the database has to the first hub of their profile. */
  async sync(hub: Hub): Promise<void> {
    const { database, fleet, sets } = this.deps;
    await this.readFromHub(hub);
    for (const hold of await database.read(readHolds)) {
      const [set] = hold.location ? [] : sets.matching(hold);
      const home = set?.profile.hubs.find(name => !fleet.hub(name)?.viewOnly);
      if (home === hub.name) {
        const { infraID = set.infraID, domain = set.domain } = hold;
        const { namespace } = set.profile;
        await this.#writeToHub({ ...hold, infraID, domain }, hub, namespace);
      }
    }
  }

  /** Undefined where the portal has no rights, and so can create no cluster either. */
  async #list(hub: Hub, namespace: string): Promise<Hold[] | undefined> {
    try {
      const selection = { namespace, labelSelector: HOLD_LABEL };
      const configMaps = await hub.client.list(CONFIG_MAP, selection);
      return configMaps.flatMap(configMap => fromConfigMap(configMap) ?? []);
    } catch (error) {
      if (isKubeError(error, 'forbidden')) {
        return undefined;
      }
      throw error;
    }
  }

  async #writeToHub(hold: Hold, hub: Hub, namespace: string): Promise<void> {
    try {
      await hub.client.create(toConfigMap(hold, namespace));
    } catch (error) {
      if (!isKubeError(error)) {
        throw error;
      }
      if (error.reason !== 'already-exists') {
        this.deps.logger.warn(
          `The hold on infrastructure set ${hold.infrastructure} is only in the database so far: ${error.message}`,
        );
        return;
      }
    }
    await this.#remember(hold, hub, namespace);
  }

  async #remember(hold: Hold, hub: Hub, namespace: string): Promise<void> {
    const row = toRow({ ...hold, location: { hub: hub.name, namespace } });
    await this.deps.database.write(tx =>
      holdsTable(tx).insert(row).onConflict('id').merge(),
    );
  }

  async #forget({ id }: Hold): Promise<void> {
    await this.deps.database.write(tx => holdsTable(tx).where({ id }).delete());
  }
}
