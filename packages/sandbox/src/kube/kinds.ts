import type { KindRef } from './KubeObject';

function kind(apiVersion: string, name: string): KindRef {
  return { apiVersion, kind: name };
}

const HYPERSHIFT = 'hypershift.openshift.io/v1beta1';
const CONFIG = 'config.openshift.io/v1';
const RBAC = 'rbac.authorization.k8s.io/v1';

/** The kinds that the sandbox reads or writes. */
export const kinds = {
  agent: kind('agent-install.openshift.io/v1beta1', 'Agent'),
  clusterImageSet: kind('hive.openshift.io/v1', 'ClusterImageSet'),
  clusterOperator: kind(CONFIG, 'ClusterOperator'),
  clusterRole: kind(RBAC, 'ClusterRole'),
  clusterVersion: kind(CONFIG, 'ClusterVersion'),
  component: kind(HYPERSHIFT, 'ControlPlaneComponent'),
  configMap: kind('v1', 'ConfigMap'),
  console: kind(CONFIG, 'Console'),
  controlPlane: kind(HYPERSHIFT, 'HostedControlPlane'),
  crd: kind('apiextensions.k8s.io/v1', 'CustomResourceDefinition'),
  deployment: kind('apps/v1', 'Deployment'),
  engine: kind('multicluster.openshift.io/v1', 'MultiClusterEngine'),
  event: kind('v1', 'Event'),
  hostedCluster: kind(HYPERSHIFT, 'HostedCluster'),
  ingressConfig: kind(CONFIG, 'Ingress'),
  ingressController: kind('operator.openshift.io/v1', 'IngressController'),
  machine: kind('cluster.x-k8s.io/v1beta1', 'Machine'),
  managedCluster: kind(
    'cluster.open-cluster-management.io/v1',
    'ManagedCluster',
  ),
  namespace: kind('v1', 'Namespace'),
  networkConfig: kind(CONFIG, 'Network'),
  node: kind('v1', 'Node'),
  nodePool: kind(HYPERSHIFT, 'NodePool'),
  pod: kind('v1', 'Pod'),
  route: kind('route.openshift.io/v1', 'Route'),
  secret: kind('v1', 'Secret'),
  serviceAccount: kind('v1', 'ServiceAccount'),
  storageClass: kind('storage.k8s.io/v1', 'StorageClass'),
};
