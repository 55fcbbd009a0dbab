import {
  type ClusterRecord,
  type HostedCluster,
  type KubeObject,
  type NodePool,
  type ObjectMeta,
  phaseOf,
  type Profile,
  releaseVersions,
  sharedWith,
} from 'backstage-plugin-hosted-clusters-node/internal';
import omit from 'lodash/omit';
import type { ClusterOnHub } from '../types';
import { describeAddresses } from './describeAddresses';
import { describeChoices } from './describeChoices';
import { describeWorkers } from './describeWorkers';
import { hashedId } from './NameClaims';

export interface HostedFacts {
  hub: string;
  hostedCluster: HostedCluster;
  nodePools: NodePool[];
  record: ClusterRecord;
  profileMissing: boolean;
  /** The configured profile that its record names. */
  configured?: Profile;
  /** What is watched in the guest. */
  guest?: KubeObject[];
  /** False for a cluster that others made, and for one whose name another cluster has. */
  ours: boolean;
}

/** All of a hosted `Cluster` that does not come from its health. */
export function describeHosted({
  hub,
  hostedCluster,
  nodePools,
  record,
  profileMissing,
  configured,
  guest = [],
  ours,
}: HostedFacts): Omit<ClusterOnHub, 'status' | 'stale'> {
  // An API server gives a namespaced object all of these.
  const { name, namespace, uid, creationTimestamp } =
    hostedCluster.metadata as Required<ObjectMeta>;
  const id = ours ? record.id : undefined;
  const versions = releaseVersions(hostedCluster);
  const profile = ours || record.adopted ? record.profile : undefined;
  const expires =
    record.owner &&
    profile &&
    !profileMissing &&
    record.obstacle?.reason !== 'namespace-taken';
  const phase = phaseOf(hostedCluster, nodePools);
  const schedule = record.sleepSchedule;
  return {
    id: id ?? hashedId(hub, namespace, name),
    kind: 'hosted',
    name: id ?? name,
    hostedClusterName: id && id !== name ? name : undefined,
    warm: record.warm ? true : undefined,
    owner: record.owner,
    phase,
    expiresAt: expires ? record.expiresAt?.toISOString() : undefined,
    uid,
    requestUid: record.requestUid,
    pending:
      record.proposal && phase !== 'deleting'
        ? omit(record.proposal, 'owner', 'change')
        : undefined,
    hub,
    namespace,
    profile,
    platform: hostedCluster.spec?.platform?.type,
    version: versions.current,
    desiredVersion: versions.desired,
    ...describeWorkers(hostedCluster, nodePools, record, guest, configured),
    labels: hostedCluster.metadata.labels,
    choices: describeChoices(hostedCluster, nodePools),
    createdAt: record.claimedAt ?? creationTimestamp,
    createdBy: record.createdBy,
    protected: record.protected,
    sharedWith: sharedWith(hostedCluster, record.owner),
    revocationPending: record.revocationPending || undefined,
    sleeping: record.sleeping,
    sleepSchedule: schedule && {
      sleep: schedule.sleep,
      wake: schedule.wake,
      timeZone: schedule.timeZone,
    },
    maintenanceWindow:
      record.maintenanceWindow ?? configured?.defaults.maintenanceWindow,
    infrastructure: record.infrastructure,
    ...describeAddresses(hostedCluster),
    bootstrap: record.bootstrap,
  };
}
