import { condition, override } from '../kube/conditions';
import { kinds } from '../kube/kinds';
import type { Condition, KubeObject } from '../kube/KubeObject';

const CONDITIONS = [
  condition('MemoryPressure', false, 'KubeletHasSufficientMemory'),
  condition('DiskPressure', false, 'KubeletHasNoDiskPressure'),
  condition('PIDPressure', false, 'KubeletHasSufficientPID'),
  condition('Ready', true, 'KubeletReady', 'kubelet is posting ready status'),
];

export function readyNode(
  name: string,
  options: {
    arch?: string;
    kubeletVersion?: string;
    labels?: Record<string, string>;
    allocatable?: Record<string, string>;
    spec?: object;
    conditions?: Condition[];
  },
): KubeObject {
  const { arch = 'amd64', kubeletVersion = 'v1.33.6' } = options;
  const allocatable = {
    cpu: '3500m',
    memory: '15000Mi',
    pods: '250',
    ...options.allocatable,
  };
  return {
    ...kinds.node,
    metadata: {
      name,
      labels: {
        'kubernetes.io/arch': arch,
        'kubernetes.io/os': 'linux',
        'kubernetes.io/hostname': name,
        ...options.labels,
      },
    },
    spec: options.spec,
    status: {
      allocatable,
      capacity: allocatable,
      conditions: override(CONDITIONS, options.conditions),
      nodeInfo: {
        architecture: arch,
        kubeletVersion,
        operatingSystem: 'linux',
      },
    },
  };
}
