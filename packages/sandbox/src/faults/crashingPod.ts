import { condition } from '../kube/conditions';
import { kinds } from '../kube/kinds';
import type { KubeObject } from '../kube/KubeObject';
import type { Crash } from './Fault';

export function crashingPod(
  { component, ordinal, ...terminated }: Crash,
  namespace: string,
  since?: string,
): KubeObject {
  const name = `${component}-${ordinal ?? '6d5f8b7c9d-x2k4q'}`;
  const container = {
    name: component,
    image: `registry.example.com/${component}`,
  };
  const conditions = [
    condition('PodScheduled', true),
    condition(
      'Ready',
      false,
      'ContainersNotReady',
      `containers with unready status: [${component}]`,
    ),
  ];
  return {
    ...kinds.pod,
    metadata: { name, namespace, labels: { app: component } },
    spec: { nodeName: `hub-${ordinal ?? 0}`, containers: [container] },
    status: {
      phase: 'Running',
      conditions: since
        ? conditions.map(entry => ({ ...entry, lastTransitionTime: since }))
        : conditions,
      containerStatuses: [
        {
          ...container,
          imageID: '',
          ready: false,
          restartCount: 12,
          state: {
            waiting: {
              reason: 'CrashLoopBackOff',
              message: `back-off 5m0s restarting failed container=${component} pod=${name}`,
            },
          },
          lastState: { terminated },
        },
      ],
    },
  };
}
