import type { KubeClient } from 'hosted-clusters-sandbox';

const HYPERSHIFT = 'hypershift.openshift.io/v1beta1';
const KINDS = [
  [HYPERSHIFT, 'HostedCluster'],
  [HYPERSHIFT, 'NodePool'],
  ['v1', 'Secret'],
  ['v1', 'ConfigMap'],
  ['v1', 'Namespace'],
];

/** `Kind/name` of what the hub has with the cluster's name in its own name or in its namespace's. */
export async function hubObjectsOf(
  hub: KubeClient,
  cluster: string,
): Promise<string[]> {
  const lists = await Promise.all(
    KINDS.map(async ([apiVersion, kind]) =>
      (await hub.list(apiVersion, kind))
        .filter(({ metadata }) =>
          `${metadata.namespace}/${metadata.name}`.includes(cluster),
        )
        .map(({ metadata }) => `${kind}/${metadata.name}`),
    ),
  );
  return lists.flat();
}

/** A HostedCluster or NodePool in the demo's namespace, as the hub has it. */
export function readFromHub(hub: KubeClient, kind: string, name: string) {
  return hub.get(HYPERSHIFT, kind, name, 'clusters');
}
