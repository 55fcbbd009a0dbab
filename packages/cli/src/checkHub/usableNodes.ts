import { valueOf } from './HubReader';
import type { HubSurvey } from './HubSurvey';

/** A highly available control plane keeps its three replicas on different nodes. */
export const NODES_FOR_HIGH_AVAILABILITY = 3;

/** How many nodes take pods that tolerate nothing. Undefined when Nodes cannot be read. */
export function usableNodes({ nodes }: HubSurvey): number | undefined {
  return valueOf(nodes)?.filter(
    ({ spec }) =>
      !spec?.unschedulable &&
      !spec?.taints?.some(({ effect }) => effect !== 'PreferNoSchedule'),
  ).length;
}
