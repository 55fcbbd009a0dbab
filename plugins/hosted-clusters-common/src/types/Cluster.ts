import type { JsonObject } from '@backstage/types';
import type { Finding, Status, Unchecked, Wait } from './Health';
import type { MaintenanceWindow } from './MaintenanceWindow';
import type { Pending } from './Pending';
import type { Pool } from './Pool';

/**
 * Where a cluster is in its life.
 *
 * @public
 */
export type Phase =
  'pending' | 'provisioning' | 'running' | 'updating' | 'sleeping' | 'deleting';

/**
 * A hosted cluster, a hub, or any other cluster that is only watched.
 *
 * @public
 */
export type ClusterKind = 'hosted' | 'hub' | 'attached';

/**
 * The bounds within which workers are added and removed on demand.
 *
 * @public
 */
export interface WorkerRange {
  min: number;
  max: number;
}

/**
 * When a cluster sleeps and wakes, as two cron expressions.
 *
 * @public
 */
export interface SleepSchedule {
  sleep: string;
  wake: string;
  /** An IANA name, such as `Europe/Berlin`. */
  timeZone: string;
}

/**
 * How far the settings inside a guest have been applied.
 *
 * @public
 */
export interface BootstrapState {
  state: 'pending' | 'complete' | 'failed';
  since: string;
  /** What it waits for, or why it failed. */
  message?: string;
  /** Set while the rounds that look for drift fail. `bootstrapUnchecked` in the health also covers rounds that cannot begin. */
  unchecked?: Unchecked;
  /** Set before the state is `complete`, once the admission settings act and only manifests or operators are outstanding. */
  admissionInForce?: boolean;
  /** The admission plugins, in their effective order. */
  admission?: AdmissionInForce[];
}

/** @public */
export interface AdmissionInForce {
  plugin: string;
  settings: Record<string, number>;
  /** Absent until the guest has been asked what it offers. */
  mechanism?:
    | 'MutatingAdmissionPolicy'
    | 'ClusterResourceOverrideOperator'
    | 'ValidatingAdmissionPolicy';
}

/**
 * The values of a change's fields that the rest of a {@link Cluster} does not show.
 *
 * @public
 */
export interface ClusterChoices {
  /** The size of all pools together when awake, as a change's `workers` takes it. */
  workers?: number | WorkerRange;
  sshKey?: string;
  admission?: JsonObject;
  /** Those of the cluster's labels that its owner set. */
  labels?: Record<string, string>;
  /** The registries for which its owner gave credentials. */
  registries?: string[];
}

/**
 * A member of the fleet.
 *
 * @public
 */
export interface Cluster {
  id: string;
  kind: ClusterKind;
  name: string;
  /** A group's entity ref. Absent on a cluster that nobody has been given. */
  owner?: string;
  phase: Phase;
  status: Status;
  stale: boolean;
  staleSince?: string;
  /** True when only the cluster's own API has gone silent. What its hub says, such as the phase, is current. */
  onlyGuestIsStale?: boolean;
  /** Absent when the cluster does not expire. */
  expiresAt?: string;
  /** The HostedCluster's UID, which tells a cluster from a later namesake. */
  uid?: string;
  /** The `uid` that it had while it was pending. Calls that take a `uid` take this one too. */
  requestUid?: string;
  /** What waits for a decision or for room: the cluster itself in the phase `pending`, or else a change to it. */
  pending?: Pending;
  hub?: string;
  namespace?: string;
  /** Set where the HostedCluster has another name than the cluster, as one that was warm has. Its DNS names come from this. */
  hostedClusterName?: string;
  /** True while it waits in its profile's pool for a request. Lists and the catalog leave it out. */
  warm?: boolean;
  /** Set on the clusters that the portal made, and on those that were adopted with one. */
  profile?: string;
  platform?: string;
  /** The version that last completed its rollout. */
  version?: string;
  desiredVersion?: string;
  arch?: string;
  /** Workers asked for, in all pools together; while autoscaling, the number that there are. */
  workers?: number;
  readyWorkers?: number;
  autoscaling?: WorkerRange;
  /** Per worker. */
  cores?: number;
  /** Per worker, as a quantity. */
  memory?: string;
  /** By name. The pool that has the cluster's own name is not among them. */
  pools?: Record<string, Pool>;
  /** Those of the HostedCluster: the owner's, the profile's and others'. */
  labels?: Record<string, string>;
  /** What its owner has chosen, from which a change starts. */
  choices?: ClusterChoices;
  /** True when a sync would change something. Absent without a profile, and until it is known. */
  outOfDate?: boolean;
  /** The settings that a sync would change. */
  outOfDateIn?: string[];
  createdAt?: string;
  createdBy?: string;
  protected?: boolean;
  /** The users and groups that have a grant. */
  sharedWith?: string[];
  /** True while the tokens of a former owner or role, or of a grant that has ended, may still work. */
  revocationPending?: boolean;
  sleeping?: boolean;
  sleepSchedule?: SleepSchedule;
  /** Its owner's, or else its profile's. */
  maintenanceWindow?: MaintenanceWindow;
  /** The name of the prepared infrastructure set that it leases. */
  infrastructure?: string;
  apiUrl?: string;
  consoleUrl?: string;
  appsDomain?: string;
  /** With credentials masked. */
  proxy?: { httpProxy?: string; httpsProxy?: string; noProxy?: string };
  bootstrap?: BootstrapState;
  /** The first finding that is an error or a warning. */
  rootFinding?: Pick<Finding, 'cause' | 'severity' | 'summary' | 'fixableBy'>;
  waitingFor?: Wait[];
  /** On a hub: how many hosted clusters it has, and may have. */
  load?: { clusters: number; maxClusters?: number };
  /** On a hub that takes no new cluster: the administrator's reason. */
  cordoned?: string;
}

/**
 * What a user can ask of one cluster.
 *
 * @public
 */
export type ClusterAction =
  | 'kubeconfig'
  | 'revoke'
  | 'share'
  | 'kubeadminPassword'
  | 'extend'
  | 'scale'
  | 'upgrade'
  | 'configure'
  | 'pools'
  | 'sync'
  | 'fix'
  | 'adopt'
  | 'sleep'
  | 'protect'
  | 'transfer'
  | 'delete'
  | 'forceFinalizer'
  | 'supportBundle';

/**
 * For each action, whether the caller may take it now, and if not, why.
 *
 * @public
 */
export type ClusterActions = Record<
  ClusterAction,
  { allowed: boolean; reason?: string }
>;
