import { crashingPod } from '../../faults/crashingPod';
import { condition } from '../../kube/conditions';
import { kinds } from '../../kube/kinds';
import type { KubeObject } from '../../kube/KubeObject';
import { hasReached, isServing, type Rollout, type Step } from '../Rollout';
import { lacksEtcdBlock } from './controlPlaneConditions';
import type { Scene } from './Scene';

/** Components, by the step at which each first becomes available. */
const COMPONENTS: Record<string, Step> = {
  etcd: 'etcd',
  'kube-apiserver': 'apiServer',
  'kube-controller-manager': 'controlPlane',
  'kube-scheduler': 'controlPlane',
  'openshift-apiserver': 'controlPlane',
  'openshift-controller-manager': 'controlPlane',
  packageserver: 'controlPlane',
  'ignition-server': 'controlPlane',
};

/** What the control-plane namespace holds beside the HostedControlPlane and the Machines. */
export function controlPlaneObjects(scene: Scene): KubeObject[] {
  const { cluster, rollout, controlPlaneNamespace: namespace, damage } = scene;
  if (lacksEtcdBlock(cluster)) {
    const crash = {
      component: 'control-plane-operator',
      exitCode: 2,
      reason: 'Error',
      message:
        'panic: runtime error: invalid memory address or nil pointer dereference',
    };
    return [crashingPod(crash, namespace)];
  }
  if (!rollout) {
    return [];
  }
  return [
    ...Object.keys(COMPONENTS).map(name => component(name, rollout, scene)),
    ...(damage.crashes ?? []).map(crash =>
      crashingPod(crash, namespace, damage.since),
    ),
  ];
}

function component(name: string, rollout: Rollout, scene: Scene): KubeObject {
  const { controlPlaneNamespace: namespace, damage } = scene;
  const isUp = isServing(rollout) || hasReached(rollout, COMPONENTS[name]);
  const version = isServing(rollout)
    ? rollout.history.find(attempt => attempt.controlPlaneTime)?.version
    : rollout.history[0].version;
  const isCurrent = isUp && version === rollout.history[0].version;
  const crashes = damage.crashes?.some(crash => crash.component === name);
  const waiting = 'WaitingForAvailable';
  return {
    ...kinds.component,
    metadata: { name, namespace },
    spec: {},
    status: {
      version: isUp ? version : undefined,
      conditions: [
        crashes
          ? {
              ...condition(
                'Available',
                false,
                waiting,
                `${name} is not available`,
              ),
              lastTransitionTime: damage.since,
            }
          : condition('Available', isUp, isUp ? undefined : waiting),
        condition(
          'RolloutComplete',
          isCurrent,
          isCurrent ? undefined : 'WaitingForRolloutComplete',
        ),
      ],
    },
  };
}
