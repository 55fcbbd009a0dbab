import { error, warning } from '../findings';
import { inGi, workerMemory } from '../hub/memory';
import { hasWorkersOnHub } from '../hub/placement';
import type { Check } from '../PreflightCheck';

export const checkVirtualMachines: Check<
  'hostedCluster' | 'nodePool' | 'hub'
> = ({ hostedCluster, nodePool, hub }) => {
  if (!hasWorkersOnHub(hostedCluster) || !hub.nodes?.length) {
    return [];
  }
  const arch = nodePool.spec?.arch;
  const hosts = hub.nodes.filter(
    node =>
      node.available &&
      node.arch === arch &&
      node.labels['kubevirt.io/schedulable'] === 'true',
  );
  // A hub that scales a group of nodes from zero has none until a machine is waiting.
  if (hosts.length === 0) {
    return [
      warning(
        'profile',
        `KubeVirt can run virtual machines on no ${arch} node of hub ${hub.name}. The workers will not start until there is one. An administrator can check that KubeVirt is installed.`,
      ),
    ];
  }
  const largest = Math.max(...hosts.map(({ memory = Infinity }) => memory));
  return workerMemory(nodePool) >= largest
    ? [
        error(
          'memory',
          `Each worker is a virtual machine on one node of hub ${hub.name}, and the largest has ${inGi(largest)} of memory. Ask for less than that.`,
        ),
      ]
    : [];
};
