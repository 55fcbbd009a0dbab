import { condition } from '../kube/conditions';
import { kinds } from '../kube/kinds';
import type { KubeObject } from '../kube/KubeObject';

/** A Deployment of one replica. */
export function deployment(
  name: string,
  namespace: string,
  options: { isAvailable?: boolean; labels?: Record<string, string> } = {},
): KubeObject {
  const { isAvailable = true, labels } = options;
  const app = { app: name };
  const available = isAvailable ? 1 : 0;
  return {
    ...kinds.deployment,
    metadata: { name, namespace, labels: { ...app, ...labels } },
    spec: {
      replicas: 1,
      selector: { matchLabels: app },
      template: {
        metadata: { labels: app },
        spec: { containers: [{ name, image: `registry.example.com/${name}` }] },
      },
    },
    status: {
      observedGeneration: 1,
      replicas: 1,
      updatedReplicas: 1,
      readyReplicas: available,
      availableReplicas: available,
      unavailableReplicas: 1 - available,
      conditions: [
        condition(
          'Available',
          isAvailable,
          `MinimumReplicas${isAvailable ? 'Available' : 'Unavailable'}`,
        ),
      ],
    },
  };
}
