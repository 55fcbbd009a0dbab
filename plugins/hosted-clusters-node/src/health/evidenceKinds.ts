import type { ClusterKind } from 'backstage-plugin-hosted-clusters-common';
import { SUPPORTED_VERSIONS } from '../objects';

/** A kind of object that rules read, and where to list it. */
export interface EvidenceKind {
  side: 'management' | 'guest';
  for: ClusterKind[];
  apiVersion: string;
  kind: string;
  /**
   * `control-plane`, `agents` and `operator` are one namespace each (of Namespaces, `control-plane` means that one).
   * `cluster` is the whole cluster. `system-namespaces` are those for which `isSystemNamespace` holds.
   */
  scope:
    'control-plane' | 'agents' | 'operator' | 'cluster' | 'system-namespaces';
  fieldSelector?: string;
}

type Listed = [apiVersion: string, kind: string, fieldSelector?: string];

function group(
  side: EvidenceKind['side'],
  kinds: ClusterKind[],
  scope: EvidenceKind['scope'],
  listed: Listed[],
): EvidenceKind[] {
  return listed.map(([apiVersion, kind, fieldSelector]) => ({
    side,
    for: kinds,
    apiVersion,
    kind,
    scope,
    ...(fieldSelector && { fieldSelector }),
  }));
}

const PODS: Listed = ['v1', 'Pod', 'status.phase!=Succeeded'];
const WORKLOADS: Listed[] = [
  PODS,
  ['apps/v1', 'Deployment'],
  ['v1', 'Event', 'type=Warning'],
];
const API_SERVICES: Listed = ['apiregistration.k8s.io/v1', 'APIService'];

/**
 * What to fetch while something is wrong, the most telling first. HostedClusters, NodePools, MultiClusterEngines,
 * ClusterOperators, ClusterVersions and ClusterServiceVersions are not listed: they are always needed.
 */
export const EVIDENCE_KINDS: readonly EvidenceKind[] = [
  ...group('management', ['hosted'], 'control-plane', [
    PODS,
    ['cluster.x-k8s.io/v1beta1', 'Machine'],
    // A claim that cannot bind says why in an event of type Normal.
    ['v1', 'Event'],
    ['v1', 'Namespace'],
    ['v1', 'PersistentVolumeClaim'],
    ['v1', 'Service'],
    ['apps/v1', 'Deployment'],
    ['apps/v1', 'StatefulSet'],
    ['route.openshift.io/v1', 'Route'],
    ['hypershift.openshift.io/v1beta1', 'HostedControlPlane'],
    ['hypershift.openshift.io/v1beta1', 'ControlPlaneComponent'],
    ['kubevirt.io/v1', 'VirtualMachineInstance'],
    ['networking.k8s.io/v1', 'NetworkPolicy'],
  ]),
  ...group('management', ['hosted'], 'agents', [
    ['agent-install.openshift.io/v1beta1', 'Agent'],
  ]),
  ...group('management', ['hosted'], 'cluster', [
    ['storage.k8s.io/v1', 'StorageClass'],
    ['config.openshift.io/v1', 'Network'],
    ['operator.openshift.io/v1', 'IngressController'],
  ]),
  ...group('management', ['hosted', 'hub'], 'cluster', [API_SERVICES]),
  ...group('management', ['hosted'], 'operator', [
    PODS,
    ['v1', 'ConfigMap', `metadata.name=${SUPPORTED_VERSIONS}`],
  ]),
  ...group('management', ['hub'], 'operator', WORKLOADS),
  ...group('management', ['hub'], 'cluster', [
    ['v1', 'Event', 'involvedObject.kind=MultiClusterEngine'],
  ]),
  ...group('guest', ['hosted', 'attached'], 'cluster', [
    ['v1', 'Node'],
    ['certificates.k8s.io/v1', 'CertificateSigningRequest'],
    API_SERVICES,
    ['admissionregistration.k8s.io/v1', 'ValidatingWebhookConfiguration'],
    ['admissionregistration.k8s.io/v1', 'MutatingWebhookConfiguration'],
    ['policy/v1', 'PodDisruptionBudget'],
  ]),
  ...group('guest', ['hosted', 'attached'], 'system-namespaces', WORKLOADS),
  ...group('guest', ['attached'], 'system-namespaces', [
    ['apps/v1', 'DaemonSet'],
  ]),
  ...group('guest', ['attached'], 'cluster', [
    ['config.openshift.io/v1', 'Proxy'],
    ['config.openshift.io/v1', 'Network'],
  ]),
];

/** Whether a namespace holds the platform's workloads and not its users'. */
export function isSystemNamespace(namespace: string | undefined): boolean {
  return /^(kube-|openshift-(?!operators$)|gke-|gmp-|calico-|tigera-)/.test(
    namespace ?? '',
  );
}
