import { ConflictError, NotAllowedError } from '@backstage/errors';
import type { KubeObject } from 'backstage-plugin-hosted-clusters-node/internal';
import type { HostedEntry } from '../fleet/types';
import { hubOf, profileOf, type GuestAccess } from './GuestAccess';
import { requireHandedOver } from './requireHandedOver';

export function mayRevealKubeadminPassword(
  access: GuestAccess,
  entry: HostedEntry,
): boolean {
  return (
    (profileOf(access, entry)?.access.revealKubeadminPassword ?? false) &&
    !entry.hostedCluster.spec?.configuration?.oauth
  );
}

export async function kubeadminPassword(
  access: GuestAccess,
  entry: HostedEntry,
): Promise<string> {
  const { cluster, hostedCluster } = entry;
  if (!mayRevealKubeadminPassword(access, entry)) {
    throw new NotAllowedError(
      `The kubeadmin password of ${cluster.id} is not revealed. Sign in through the cluster's identity provider, or get a kubeconfig.`,
    );
  }
  requireHandedOver(entry);

  const name = hostedCluster.status?.kubeadminPassword?.name;
  const secret = name
    ? await hubOf(access, entry).client.find<
        KubeObject & { data?: { password?: string } }
      >({
        apiVersion: 'v1',
        kind: 'Secret',
        namespace: hostedCluster.metadata.namespace,
        name,
      })
    : undefined;
  if (!secret?.data?.password) {
    throw new ConflictError(
      `Cluster ${cluster.id} has no kubeadmin password. Get a kubeconfig instead.`,
    );
  }
  return Buffer.from(secret.data.password, 'base64').toString();
}
