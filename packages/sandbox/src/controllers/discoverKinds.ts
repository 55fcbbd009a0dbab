import type { KubeClient } from '../kube/KubeClient';
import type { KindRef } from '../kube/KubeObject';

export interface ServedKind extends KindRef {
  /** Such as `deployments.apps`, or `pods.` in the core group. */
  resource: string;
  namespaced: boolean;
}

interface GroupList {
  items: {
    metadata: { name?: string };
    versions: {
      version: string;
      freshness?: string;
      resources?: {
        resource: string;
        responseKind?: { kind: string };
        scope: string;
        verbs?: string[];
      }[];
    }[];
  }[];
}

const accept =
  'application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList';

/** Every kind that can be watched and deleted, and the group versions that do not answer. */
export async function discoverKinds(
  client: KubeClient,
): Promise<{ served: ServedKind[]; stale: string[] }> {
  const lists = await Promise.all(
    ['/api', '/apis'].map(path =>
      client.request<GroupList>('GET', path, { accept }),
    ),
  );
  const served = new Map<string, ServedKind>();
  const stale: string[] = [];
  for (const { metadata, versions } of lists.flatMap(list => list.items)) {
    const group = metadata.name ?? '';
    // The preferred version comes first, and must be the one that stays.
    for (const { version, freshness, resources } of versions.toReversed()) {
      const apiVersion = group ? `${group}/${version}` : version;
      if (freshness === 'Stale') {
        stale.push(apiVersion);
        continue;
      }
      for (const { responseKind, scope, verbs, ...named } of resources ?? []) {
        const resource = `${named.resource}.${group}`;
        if (
          responseKind &&
          verbs?.includes('watch') &&
          verbs.includes('delete')
        ) {
          const { kind } = responseKind;
          const namespaced = scope === 'Namespaced';
          served.set(resource, { apiVersion, kind, resource, namespaced });
        }
      }
    }
  }
  return { served: [...served.values()], stale };
}
