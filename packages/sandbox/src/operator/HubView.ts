import { Collection } from '../kube/Collection';
import { kinds } from '../kube/kinds';
import type { KubeClient } from '../kube/KubeClient';
import type { KindRef, KubeObject } from '../kube/KubeObject';
import {
  type Agent,
  CLUSTER_KEY,
  controlPlaneNamespace,
  type HostedCluster,
  type HostedControlPlane,
  keyOf,
  type Machine,
  type NodePool,
} from './objects';

/** What the stand-in watches on the hub. A change calls `onChange` with each cluster it may concern. */
export class HubView {
  readonly client: KubeClient;
  readonly clusters: Collection<HostedCluster>;
  readonly pools: Collection<NodePool>;
  readonly controlPlanes: Collection<HostedControlPlane>;
  readonly machines: Collection<Machine>;
  readonly agents: Collection<Agent>;
  readonly namespaces: Collection;
  readonly secrets: Collection;
  readonly configMaps: Collection;
  readonly synced: Promise<unknown>;

  constructor(
    client: KubeClient,
    signal: AbortSignal,
    onChange: (clusterKey: string) => void,
  ) {
    const lists: Promise<void>[] = [];
    const watch = <T extends KubeObject>(
      kind: KindRef,
      concerns: (object: T) => (string | undefined)[],
    ): Collection<T> => {
      const collection = new Collection<T>(client, kind, {
        signal,
        onChange: object =>
          concerns(object).forEach(key => key && onChange(key)),
      });
      lists.push(collection.synced);
      return collection;
    };
    const clustersWhere = (test: (one: HostedCluster) => boolean): string[] =>
      this.clusters.all().filter(test).map(keyOf);
    const annotated = ({ metadata }: KubeObject): (string | undefined)[] => [
      metadata.annotations?.[CLUSTER_KEY],
    ];
    const neighbours = ({ metadata }: KubeObject): string[] =>
      clustersWhere(one => one.metadata.namespace === metadata.namespace);

    this.client = client;
    this.clusters = watch<HostedCluster>(kinds.hostedCluster, one => [
      keyOf(one),
    ]);
    this.pools = watch<NodePool>(kinds.nodePool, pool => [clusterKeyOf(pool)]);
    this.controlPlanes = watch<HostedControlPlane>(
      kinds.controlPlane,
      annotated,
    );
    this.machines = watch<Machine>(kinds.machine, annotated);
    this.secrets = watch(kinds.secret, neighbours);
    this.configMaps = watch(kinds.configMap, neighbours);
    this.agents = watch<Agent>(kinds.agent, () =>
      clustersWhere(one => one.spec?.platform?.type === 'Agent'),
    );
    this.namespaces = watch(kinds.namespace, ({ metadata }) =>
      clustersWhere(one => controlPlaneNamespace(keyOf(one)) === metadata.name),
    );
    this.synced = Promise.all(lists);
  }

  poolsOf(clusterKey: string): NodePool[] {
    return this.pools.all().filter(pool => clusterKeyOf(pool) === clusterKey);
  }

  /** Oldest first. */
  machinesOf(clusterKey: string): Machine[] {
    const age = ({ metadata }: Machine): string =>
      `${metadata.creationTimestamp} ${metadata.name}`;
    return this.machines
      .all()
      .filter(
        ({ metadata }) => metadata.annotations?.[CLUSTER_KEY] === clusterKey,
      )
      .sort((a, b) => age(a).localeCompare(age(b)));
  }

  controlPlaneOf(clusterKey: string): HostedControlPlane | undefined {
    const [, name] = clusterKey.split('/');
    return this.controlPlanes.get(name, controlPlaneNamespace(clusterKey));
  }
}

function clusterKeyOf(pool: NodePool): string {
  return `${pool.metadata.namespace}/${pool.spec?.clusterName}`;
}
