/** A kind of Kubernetes object. */
export interface KubeKind {
  apiVersion: string;
  kind: string;
}

export const HOSTED_CLUSTER: KubeKind = {
  apiVersion: 'hypershift.openshift.io/v1beta1',
  kind: 'HostedCluster',
};

export const NODE_POOL: KubeKind = {
  apiVersion: 'hypershift.openshift.io/v1beta1',
  kind: 'NodePool',
};
