import { randomUUID } from 'node:crypto';
import { APPS_DOMAIN } from '../hub/hubObjects';
import type { HubView } from './HubView';
import { finalizersWithOurs, type HostedCluster, ownersWith } from './objects';

/** Adds the finalizer, and fills in the fields that the operator writes into a spec. */
export async function claimCluster(
  cluster: HostedCluster,
  hub: HubView,
): Promise<HostedCluster> {
  const { metadata, spec = {} } = cluster;
  const finalizers = finalizersWithOurs(cluster);
  if (!finalizers && spec.infraID && spec.clusterID) {
    return cluster;
  }
  const prefix = metadata.name.replaceAll('.', '-').slice(0, 21);
  const takesHubDomain =
    spec.platform?.kubevirt?.baseDomainPassthrough && !spec.dns?.baseDomain;
  return hub.clusters.patch(cluster, {
    metadata: { finalizers },
    spec: {
      infraID: spec.infraID || `${prefix}-${randomUUID().slice(0, 5)}`,
      clusterID: spec.clusterID || randomUUID(),
      dns: takesHubDomain ? { baseDomain: APPS_DOMAIN } : undefined,
    },
  });
}

/** Makes the cluster the owner of each Secret that has both of the CLI's labels. */
export async function adoptSecrets(
  cluster: HostedCluster,
  hub: HubView,
): Promise<void> {
  for (const secret of hub.secrets.all()) {
    const { namespace, labels = {} } = secret.metadata;
    const ownerReferences = ownersWith(secret, cluster);
    if (
      ownerReferences &&
      namespace === cluster.metadata.namespace &&
      labels['hypershift.openshift.io/safe-to-delete-with-cluster'] ===
        'true' &&
      labels['hypershift.openshift.io/auto-created-for-infra'] ===
        cluster.spec?.infraID
    ) {
      await hub.secrets.patch(secret, { metadata: { ownerReferences } });
    }
  }
}
