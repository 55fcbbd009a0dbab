import { ConflictError } from '@backstage/errors';
import type { KubeObject } from 'backstage-plugin-hosted-clusters-node/internal';
import { refOf } from '../../kube/KubeClient';
import type { Repair, RepairInput } from './Repair';

/** Deletes a dead worker's Machine, for which its pool makes another. */
export function replaceWorker(
  { hub, entry }: RepairInput,
  { machine, node }: { machine: KubeObject; node: string },
): Repair {
  const { name, uid } = machine.metadata;
  const source =
    entry.cluster.platform === 'Agent'
      ? 'Its host is unbound, and the pool takes a free one if there is any.'
      : 'Its pool makes a new one.';
  return {
    findings: [],
    changes: [
      {
        setting: 'workers',
        detail: `Worker ${node} is deleted, with all that is on its own disks. ${source}`,
        replacesWorkers: true,
      },
    ],
    async apply() {
      if (!uid || !(await hub.client.delete(refOf(machine), { uid }))) {
        throw new ConflictError(`Machine ${name} has gone already.`);
      }
    },
  };
}
