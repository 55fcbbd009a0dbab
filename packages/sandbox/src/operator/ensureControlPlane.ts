import { kinds } from '../kube/kinds';
import {
  CLUSTER_KEY,
  FINALIZER,
  type HostedCluster,
  type HostedControlPlane,
} from './objects';
import type { Simulation } from './Simulation';

const NAMESPACE_LABEL = 'hypershift.openshift.io/hosted-control-plane';

export const MANAGED_ETCD = {
  managementType: 'Managed',
  managed: {
    storage: { type: 'PersistentVolume', persistentVolume: { size: '8Gi' } },
  },
};

/** Like the real operator, this takes over a namespace of the right name whoever made it. */
export async function ensureControlPlane(
  cluster: HostedCluster,
  { hub, key, controlPlaneNamespace }: Simulation,
): Promise<HostedControlPlane | undefined> {
  const labels = { [NAMESPACE_LABEL]: 'true' };
  const namespace =
    (await hub.namespaces.confirm(controlPlaneNamespace)) ??
    (await hub.namespaces.create({
      ...kinds.namespace,
      metadata: { name: controlPlaneNamespace, labels },
    }));
  if (namespace.metadata.deletionTimestamp) {
    return undefined;
  }
  if (!namespace.metadata.labels?.[NAMESPACE_LABEL]) {
    await hub.namespaces.patch(namespace, { metadata: { labels } });
  }

  const { metadata, spec = {} } = cluster;
  // Without Ignition the real operator stops here, and sets no condition.
  if (spec.services?.every(({ service }) => service !== 'Ignition')) {
    return undefined;
  }
  return (
    hub.controlPlaneOf(key) ??
    hub.controlPlanes.create({
      ...kinds.controlPlane,
      metadata: {
        name: metadata.name,
        namespace: controlPlaneNamespace,
        annotations: { [CLUSTER_KEY]: key },
        finalizers: [FINALIZER],
      },
      spec: {
        releaseImage: spec.release?.image,
        infraID: spec.infraID,
        clusterID: spec.clusterID,
        issuerURL: spec.issuerURL ?? 'https://kubernetes.default.svc',
        dns: { baseDomain: spec.dns?.baseDomain || 'example.com' },
        etcd: spec.etcd?.managed ? spec.etcd : MANAGED_ETCD,
        networking: spec.networking,
        platform: spec.platform,
        services: spec.services,
        pullSecret: { name: 'pull-secret' },
        sshKey: {},
      },
    })
  );
}
