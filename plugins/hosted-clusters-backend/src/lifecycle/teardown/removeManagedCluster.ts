import {
  HOSTED_CLUSTER,
  type KubeKind,
} from 'backstage-plugin-hosted-clusters-node';
import type { Fleet, Hub } from '../../fleet/types';

const MANAGED_CLUSTER: KubeKind = {
  apiVersion: 'cluster.open-cluster-management.io/v1',
  kind: 'ManagedCluster',
};

/**
 * Removes the ManagedCluster that the multicluster engine made for a hosted cluster. It is matched by name alone, so
 * it is spared if it could be anything else's. Throws when the hub does not let us tell.
 */
export async function removeManagedCluster(
  fleet: Fleet,
  hub: Hub,
  { name, uid }: { name: string; uid?: string },
): Promise<void> {
  // Discovery comes first, because RBAC forbids an API that is not served as readily as one that is.
  if (!(await hub.client.serves(MANAGED_CLUSTER))) {
    return;
  }
  const ref = { ...MANAGED_CLUSTER, name };
  const metadata = (await hub.client.find(ref))?.metadata;
  if (
    !metadata?.uid ||
    metadata.deletionTimestamp ||
    metadata.annotations?.[
      'import.open-cluster-management.io/klusterlet-deploy-mode'
    ] !== 'Hosted' ||
    metadata.annotations['open-cluster-management/created-via'] !== 'hypershift'
  ) {
    return;
  }
  const here = await hub.client.list(HOSTED_CLUSTER, {
    fieldSelector: `metadata.name=${name}`,
  });
  const elsewhere = fleet
    .hubs()
    .flatMap(other =>
      other === hub
        ? []
        : [...other.entries()].map(entry => entry.hostedCluster),
    );
  if (
    ![...here, ...elsewhere].some(
      other => other.metadata.name === name && other.metadata.uid !== uid,
    )
  ) {
    await hub.client.delete(ref, { uid: metadata.uid });
  }
}
