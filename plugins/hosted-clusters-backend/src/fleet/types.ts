import type {
  CatalogFeed,
  Cluster,
  ClusterPage,
  Finding,
  Health,
} from 'backstage-plugin-hosted-clusters-common';
import type {
  HostedCluster,
  KubeKind,
  KubeObject,
  NodePool,
  Profile,
} from 'backstage-plugin-hosted-clusters-node/internal';
import type { KubeClient, Selection } from '../kube/KubeClient';
import type { Reflector, ReflectorOptions } from '../kube/watch/Reflector';
import type { HealthChecker } from './evidence/HealthChecker';
import type { CordonConfigMap } from './hub/CordonWatch';
import type { IsVisible, ParsedQuery } from './query/ClusterLists';

/** The cached objects of one kind. */
export interface Watched<T extends KubeObject> {
  /** `pending` until the first answer of any sort. */
  readonly state: 'pending' | 'synced' | 'stale' | 'not-served' | 'forbidden';
  items(): T[];
  get(name: string, namespace?: string): T | undefined;
}

/** A management cluster. */
export interface Hub {
  readonly name: string;
  readonly client: KubeClient;
  readonly operatorNamespace: string;
  readonly maxClusters?: number;
  /** True when config forbids writes to it. */
  readonly viewOnly: boolean;
  /** True once its HostedClusters and NodePools have been listed (or are known not to be served), and from then on. */
  readonly synced: boolean;
  /** Why its data is missing or stale, as a sentence; undefined while all is well. */
  readonly problem?: string;
  /** Those in which its profiles put clusters. None on a view-only hub. */
  readonly namespaces: string[];
  /** Why an administrator has closed it to new clusters, if one has. */
  readonly cordoned?: string;
  /** Its hosted clusters, as the fleet shows them. Remnants are not among them. */
  entries(): Iterable<HostedEntry>;
  /** Takes in what a write returned, so that the next read shows it. Older data never replaces newer. */
  observe(object: HostedCluster | NodePool | CordonConfigMap): void;
  /** Shows, with its health, the warnings of the portal's own work on it, in place of the last ones. */
  report(findings: Finding[]): void;
  /** Has its clusters described again, when something that no watch of theirs sees has changed. */
  refreshClusters(): void;
  /** One shared list-and-watch per kind and selection, begun on first use and ended with the fleet. */
  watch<T extends KubeObject>(
    kind: KubeKind,
    options?: Selection & { trim?: (object: T) => T },
  ): Watched<T>;
  /** A list-and-watch of the caller's own, which tells of its changes. It ends with the fleet. */
  follow<T extends KubeObject>(
    kind: KubeKind,
    options: ReflectorOptions<T>,
  ): Reflector<T>;
}

/** What the fleet knows of one cluster. It is immutable, and replaced when what it holds changes. */
export interface FleetEntry {
  readonly cluster: Cluster;
  readonly health: Health;
  /** Trimmed. Absent on hubs, attached clusters, remnants and pending requests. */
  readonly hostedCluster?: HostedCluster;
  readonly nodePools?: readonly NodePool[];
  /** On a remnant, in place of the HostedCluster's annotation. */
  readonly muted?: boolean;
}

/** A cluster on a hub, as opposed to a hub or an attached cluster. */
export type ClusterOnHub = Cluster &
  Required<Pick<Cluster, 'uid' | 'hub' | 'namespace'>>;

export interface HostedEntry extends FleetEntry {
  readonly cluster: ClusterOnHub;
  readonly hostedCluster: HostedCluster;
  readonly nodePools: readonly NodePool[];
  /** Absent if the cluster has none, or this portal's configuration lacks it. */
  readonly profile?: Profile;
}

/** A hosted cluster, before its health is known. */
export interface DescribedCluster extends Pick<
  HostedEntry,
  'hostedCluster' | 'nodePools'
> {
  readonly cluster: Omit<ClusterOnHub, 'status' | 'stale'>;
}

/** Whether a cluster's profile would now give it something else. */
export type OutOfDateCheck = (
  cluster: DescribedCluster,
) => Pick<Cluster, 'outOfDate' | 'outOfDateIn'>;

export interface FleetChange {
  id: string;
  before?: FleetEntry;
  after?: FleetEntry;
}

/** The cache behind every view. Reading it calls no cluster. */
export interface Fleet {
  /** A hub that is configured twice is here once. */
  hubs(): Hub[];
  /** Both names of a hub that is configured twice give the one that is in use. */
  hub(name: string): Hub | undefined;
  get(id: string): FleetEntry | undefined;
  entries(): Iterable<FleetEntry>;
  query(query: ParsedQuery, isVisible?: IsVisible): ClusterPage;
  /** The same object for as long as its content is the same. */
  catalogFeed(): CatalogFeed;
  subscribe(listener: (change: FleetChange) => void): () => void;
  /**
   * Replaces the clusters whose teardown is unfinished. Each is shown only while no HostedCluster has its id,
   * and takes that one's place without a gap.
   */
  setRemnants(remnants: FleetEntry[]): void;
  /** Replaces the pending requests. Each is shown only while no cluster and no remnant has its id. */
  setRequests(requests: FleetEntry[]): void;
  /** Call it before `start`. The check needs the fleet, so it cannot be given at creation. */
  setOutOfDateCheck(check: OutOfDateCheck): void;
  /** True while this replica has yet to take its first look at a cluster, as just after a start. */
  isUntried(id: string): boolean;
  /** Whether a cluster's evidence has been gathered since a time. If not, it soon will be. */
  lookSince(id: string, time: Date): boolean;
  /** What diagnoses a cluster and holds its evidence. A remnant has none. */
  checker(id: string): HealthChecker | undefined;
  /** An administrator's connection to a hosted cluster's own API. Rejects with a `KubeError` when there is none yet. */
  guest(id: string): Promise<{ client: KubeClient; caData?: string }>;
  start(): void;
  stop(): Promise<void>;
}
