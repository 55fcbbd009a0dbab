/**
 * A kind of Kubernetes object.
 *
 * @public
 */
export interface KubeKind {
  apiVersion: string;
  kind: string;
}

/** @public */
export const HOSTED_CLUSTER: KubeKind = {
  apiVersion: 'hypershift.openshift.io/v1beta1',
  kind: 'HostedCluster',
};

/** @public */
export const NODE_POOL: KubeKind = {
  apiVersion: 'hypershift.openshift.io/v1beta1',
  kind: 'NodePool',
};
