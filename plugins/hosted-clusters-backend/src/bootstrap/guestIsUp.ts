import { findCondition } from 'backstage-plugin-hosted-clusters-node';
import type { TaskContext } from '../lifecycle/ClusterTask';

/** Whether the hub says that a cluster's API can be used, and the cluster is here to stay. */
export function guestIsUp({ entry, record }: TaskContext): boolean {
  const { hostedCluster } = entry;
  return (
    !record.creating &&
    !record.deleting &&
    !hostedCluster.metadata.deletionTimestamp &&
    Boolean(hostedCluster.status?.kubeconfig?.name) &&
    findCondition(hostedCluster, 'Available')?.status === 'True'
  );
}
