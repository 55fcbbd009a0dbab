import { isSystemNamespace } from 'backstage-plugin-hosted-clusters-node/internal';
import type { Selection } from '../../kube/KubeClient';
import type { EvidenceSource } from './EvidenceSource';

/** What fits in a URL with room to spare. */
const MAX_EXCLUSIONS = 60;

/**
 * Selections that together cover a cluster's system namespaces and no user's, in as few requests as can be:
 * OpenShift has sixty of them, and a selector can only name what to leave out.
 */
export async function systemSelections(
  source: EvidenceSource,
): Promise<Selection[]> {
  const names: string[] = [];
  const kind = { apiVersion: 'v1', kind: 'Namespace' };
  for await (const { items } of source.client.pages(kind)) {
    names.push(...items.map(({ metadata }) => metadata.name));
  }
  const others = names.filter(name => !isSystemNamespace(name));
  if (others.length > MAX_EXCLUSIONS) {
    return names.filter(isSystemNamespace).map(namespace => ({ namespace }));
  }
  const exclusions = others.map(name => `metadata.namespace!=${name}`);
  return [{ fieldSelector: exclusions.join() }];
}
