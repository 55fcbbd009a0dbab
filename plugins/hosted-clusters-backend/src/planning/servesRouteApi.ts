import type { KubeClient } from '../kube/KubeClient';
import { isKubeError } from '../kube/KubeError';

/** On OpenShift this API is aggregated, so its discovery can fail while the hub answers. It is then not known. */
export async function servesRouteApi(
  client: KubeClient,
): Promise<boolean | undefined> {
  try {
    return await client.serves({
      apiVersion: 'route.openshift.io/v1',
      kind: 'Route',
    });
  } catch (error) {
    if (isKubeError(error)) {
      return undefined;
    }
    throw error;
  }
}
