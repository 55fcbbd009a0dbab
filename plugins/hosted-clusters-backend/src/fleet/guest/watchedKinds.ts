import type { KubeKind } from 'backstage-plugin-hosted-clusters-node/internal';

export interface WatchedKind extends KubeKind {
  labelSelector?: string;
}

const CONFIG = 'config.openshift.io/v1';

const CLUSTER_OPERATOR = { apiVersion: CONFIG, kind: 'ClusterOperator' };
const CLUSTER_VERSION = { apiVersion: CONFIG, kind: 'ClusterVersion' };
const NODE = { apiVersion: 'v1', kind: 'Node' };
const OLM_OPERATOR = {
  apiVersion: 'operators.coreos.com/v1alpha1',
  kind: 'ClusterServiceVersion',
  // OLM copies each into every namespace.
  labelSelector: '!olm.copiedFrom',
};

export const GUEST_KINDS: WatchedKind[] = [
  CLUSTER_OPERATOR,
  CLUSTER_VERSION,
  NODE,
];

export const BOOTSTRAPPED_GUEST_KINDS: WatchedKind[] = [
  ...GUEST_KINDS,
  OLM_OPERATOR,
];

/** Nodes come first, as the one kind that every cluster has. */
export const ATTACHED_KINDS: WatchedKind[] = [
  NODE,
  CLUSTER_OPERATOR,
  CLUSTER_VERSION,
  OLM_OPERATOR,
];
