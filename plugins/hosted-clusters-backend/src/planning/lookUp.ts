import type {
  KubeObject,
  LookedUp,
} from 'backstage-plugin-hosted-clusters-node/internal';
import type { KubeClient } from '../kube/KubeClient';
import { isKubeError } from '../kube/KubeError';

/** A Secret's or ConfigMap's data. It is read live, so that no credential is kept in memory between requests. */
export async function lookUp(
  client: KubeClient,
  ref: { kind: 'Secret' | 'ConfigMap'; namespace: string; name: string },
): Promise<LookedUp> {
  try {
    const object = await client.find<
      KubeObject & { data?: Record<string, string> }
    >({ apiVersion: 'v1', ...ref });
    return object ? (object.data ?? {}) : null;
  } catch (error) {
    if (isKubeError(error, 'forbidden')) {
      return undefined;
    }
    throw error;
  }
}
