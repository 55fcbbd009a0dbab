import { type Crd, pluralOf } from '../crds/shortCrd';
import type { KindRef } from '../kube/KubeObject';

export interface LightKind extends KindRef {
  plural: string;
  namespaced: boolean;
  shortNames?: string[];
}

const BUILT_IN: Record<string, { namespaced?: string[]; global?: string[] }> = {
  v1: {
    namespaced: [
      'ConfigMap',
      'Event',
      'LimitRange',
      'PersistentVolumeClaim',
      'Pod',
      'ResourceQuota',
      'Secret',
      'Service',
      'ServiceAccount',
    ],
    global: ['Namespace', 'Node'],
  },
  'apps/v1': { namespaced: ['DaemonSet', 'Deployment', 'StatefulSet'] },
  'admissionregistration.k8s.io/v1': {
    global: [
      'MutatingWebhookConfiguration',
      'ValidatingAdmissionPolicy',
      'ValidatingAdmissionPolicyBinding',
      'ValidatingWebhookConfiguration',
    ],
  },
  'admissionregistration.k8s.io/v1beta1': {
    global: ['MutatingAdmissionPolicy', 'MutatingAdmissionPolicyBinding'],
  },
  'apiextensions.k8s.io/v1': { global: ['CustomResourceDefinition'] },
  'apiregistration.k8s.io/v1': { global: ['APIService'] },
  'certificates.k8s.io/v1': { global: ['CertificateSigningRequest'] },
  'networking.k8s.io/v1': { namespaced: ['NetworkPolicy'] },
  'policy/v1': { namespaced: ['PodDisruptionBudget'] },
  'rbac.authorization.k8s.io/v1': {
    namespaced: ['Role', 'RoleBinding'],
    global: ['ClusterRole', 'ClusterRoleBinding'],
  },
  'storage.k8s.io/v1': { global: ['StorageClass'] },
};

export const builtInKinds: LightKind[] = Object.entries(BUILT_IN).flatMap(
  ([apiVersion, { namespaced = [], global = [] }]) =>
    [...namespaced, ...global].map(kind => ({
      apiVersion,
      kind,
      plural: pluralOf(kind),
      namespaced: namespaced.includes(kind),
    })),
);

/** A CRD's kind, in its last served version only. */
export function kindsOfCrd({ spec }: Crd): LightKind[] {
  const version = spec?.versions.findLast(({ served }) => served);
  if (!spec || !version) {
    return [];
  }
  const { kind, plural, shortNames } = spec.names;
  const apiVersion = `${spec.group}/${version.name}`;
  const namespaced = spec.scope === 'Namespaced';
  return [{ apiVersion, kind, plural, shortNames, namespaced }];
}
