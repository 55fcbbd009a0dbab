import { unread, type Check } from '../Check';
import { NODES_FOR_HIGH_AVAILABILITY, usableNodes } from '../usableNodes';

const title = 'Nodes';

export const checkNodes: Check = survey => {
  const count = usableNodes(survey);
  if (count === undefined) {
    return unread(title, 'Nodes');
  }
  if (count === 0) {
    return {
      title,
      result: 'warning',
      message:
        'No node is free of taints and cordons, so a control plane may have nowhere to run.',
      fix: "Add a worker to the hub, or give the profile's patch tolerations for the taints.",
    };
  }
  return count >= NODES_FOR_HIGH_AVAILABILITY
    ? { title, result: 'ok', message: `${count} can run control planes.` }
    : {
        title,
        result: 'info',
        message: `Only ${count} can run control planes, and a highly available one needs ${NODES_FOR_HIGH_AVAILABILITY}.`,
        fix: 'Keep availability: SingleReplica, as in the starter config, or add workers to the hub.',
      };
};
