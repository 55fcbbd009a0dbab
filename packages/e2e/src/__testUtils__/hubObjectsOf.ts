import type { Sandbox } from 'hosted-clusters-sandbox';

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
  sandbox: Sandbox,
  cluster: string,
): Promise<string[]> {
  const lists = await Promise.all(
    KINDS.map(async ([apiVersion, kind]) =>
      (await sandbox.hub.admin.list(apiVersion, kind))
        .filter(({ metadata }) =>
          `${metadata.namespace}/${metadata.name}`.includes(cluster),
        )
        .map(({ metadata }) => `${kind}/${metadata.name}`),
    ),
  );
  return lists.flat();
}

/** A HostedCluster or NodePool in the demo's namespace, as the hub has it. */
export function readFromHub(sandbox: Sandbox, kind: string, name: string) {
  return sandbox.hub.admin.get(HYPERSHIFT, kind, name, 'clusters');
}
