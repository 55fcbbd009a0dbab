import type { GuestApis } from 'backstage-plugin-hosted-clusters-node/internal';
import type { KubeClient } from '../kube/KubeClient';

const POLICY_VERSIONS = ['v1', 'v1beta1', 'v1alpha1'].map(
  version => `admissionregistration.k8s.io/${version}`,
);

export async function discoverApis(client: KubeClient): Promise<GuestApis> {
  const [validatingPolicy, olm, ...served] = await Promise.all(
    [
      { apiVersion: POLICY_VERSIONS[0], kind: 'ValidatingAdmissionPolicy' },
      { apiVersion: 'operators.coreos.com/v1alpha1', kind: 'Subscription' },
      ...POLICY_VERSIONS.map(apiVersion => ({
        apiVersion,
        kind: 'MutatingAdmissionPolicy',
      })),
    ].map(kind => client.serves(kind)),
  );
  const mutatingPolicy = POLICY_VERSIONS.find((_, index) => served[index]);
  return { mutatingPolicy, validatingPolicy, olm };
}
