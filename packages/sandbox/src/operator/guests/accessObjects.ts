import { createHmac } from 'node:crypto';
import { kinds } from '../../kube/kinds';
import type { KubeObject } from '../../kube/KubeObject';
import { renderKubeconfig } from '../../kube/kubeconfig';
import { type HostedCluster, ownedBy, type Status } from '../objects';
import type { Guest } from './Guest';

export interface GuestAccess {
  endpoint: Guest['endpoint'];
  adminCertificate: Guest['adminCertificate'] | { token: string };
}

/** The Secrets that open a guest, and the fields of the HostedCluster's status that point to them. */
export function accessObjects(
  cluster: HostedCluster,
  { endpoint, adminCertificate }: GuestAccess,
): { secrets: KubeObject[]; status: Status } {
  const { name, namespace } = cluster.metadata;
  const secret = (suffix: string, key: string, value: string): KubeObject => ({
    ...kinds.secret,
    metadata: {
      name: `${name}-${suffix}`,
      namespace,
      ownerReferences: [ownedBy(cluster)],
    },
    data: { [key]: btoa(value) },
  });
  const kubeconfig = secret(
    'admin-kubeconfig',
    'kubeconfig',
    renderKubeconfig('cluster', endpoint, adminCertificate),
  );
  // Derived, so that it is the same after a restart. No console accepts it.
  const digest = createHmac('sha256', endpoint.token)
    .update(name)
    .digest('hex');
  const password = cluster.spec?.configuration?.oauth
    ? undefined
    : secret(
        'kubeadmin-password',
        'password',
        digest.slice(0, 20).replace(/(.{5})(?!$)/g, '$1-'),
      );

  const { hostname, port } = new URL(endpoint.url);
  return {
    secrets: password ? [kubeconfig, password] : [kubeconfig],
    status: {
      controlPlaneEndpoint: { host: hostname, port: Number(port) },
      kubeconfig: { name: kubeconfig.metadata.name },
      kubeadminPassword: password && { name: password.metadata.name },
    },
  };
}
