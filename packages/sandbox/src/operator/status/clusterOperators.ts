import { condition, override } from '../../kube/conditions';
import { kinds } from '../../kube/kinds';
import type { Condition, KubeObject } from '../../kube/KubeObject';
import { hasReached, lastCompleted, type Step } from '../Rollout';
import type { Scene } from './Scene';

export type ClusterOperator = KubeObject<
  object,
  { conditions: Condition[]; versions: object[] }
>;

/** The operators of a hosted cluster, by the step at which each has rolled out. */
const WAVES: [Step, string[]][] = [
  [
    'controlPlane',
    [
      'csi-snapshot-controller',
      'kube-apiserver',
      'kube-controller-manager',
      'kube-scheduler',
      'openshift-apiserver',
      'openshift-controller-manager',
      'operator-lifecycle-manager',
      'operator-lifecycle-manager-catalog',
      'operator-lifecycle-manager-packageserver',
    ],
  ],
  ['network', ['network', 'node-tuning', 'storage']],
  [
    'dns',
    [
      'dns',
      'insights',
      'kube-storage-version-migrator',
      'openshift-samples',
      'service-ca',
    ],
  ],
  ['ingress', ['image-registry', 'ingress']],
  ['complete', ['console', 'monitoring']],
];

/** These run in the control plane, so they can report on operands that wait for workers. */
const REPORT_WITHOUT_WORKERS = [
  'dns',
  'image-registry',
  'ingress',
  'network',
  'node-tuning',
  'storage',
];

const HEALTHY = [
  condition('Available', true),
  condition('Progressing', false),
  condition('Degraded', false),
];

const WAITING_FOR_PODS = override(HEALTHY, [
  condition('Available', false, 'NoReplicasAvailable', 'No pod is available'),
  condition(
    'Progressing',
    true,
    'Deploying',
    'Waiting for pods to be scheduled',
  ),
]);

function squash(name: string): string {
  return name.replaceAll('-', '').toLowerCase();
}

export function clusterOperators(scene: Scene): ClusterOperator[] {
  const disabled = scene.cluster.spec?.capabilities?.disabled?.map(squash);
  return WAVES.flatMap(([step, names]) =>
    names
      .filter(name => !disabled?.includes(squash(name)))
      .map(name => {
        const { version, conditions } = stateOf(name, step, scene);
        const damage = scene.damage.operators?.[name];
        const isSilent = damage?.length === 0;
        return {
          ...kinds.clusterOperator,
          metadata: { name },
          spec: {},
          status: {
            conditions: isSilent ? [] : override(conditions, damage),
            versions:
              version && !isSilent ? [{ name: 'operator', version }] : [],
          },
        };
      }),
  );
}

function stateOf(
  name: string,
  step: Step,
  { rollout, hasWorkers }: Scene,
): { version?: string; conditions: Condition[] } {
  const target = rollout?.history[0].version;
  const isDone = hasReached(rollout, step);
  const version = isDone ? target : lastCompleted(rollout)?.version;
  const reportsEarly = REPORT_WITHOUT_WORKERS.includes(name);
  if (!version) {
    return { conditions: reportsEarly ? WAITING_FOR_PODS : [] };
  }
  // An operator that runs on the workers cannot report that they have gone.
  if (reportsEarly && !hasWorkers) {
    return { version, conditions: WAITING_FOR_PODS };
  }
  const upgrading = condition(
    'Progressing',
    true,
    'Upgrading',
    `Moving to ${target}`,
  );
  return {
    version,
    conditions: isDone ? HEALTHY : override(HEALTHY, [upgrading]),
  };
}
