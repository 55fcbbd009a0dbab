/**
 * The backend of the hosted-clusters plugin.
 *
 * @packageDocumentation
 */

export {
  clusterResourceRef,
  type ClusterFilter,
  type ClusterResource,
} from './access/rules/clusterResourceRef';
export {
  clusterConditions,
  createClusterConditionalDecision,
} from './access/rules/conditions';
export { hostedClustersPlugin as default } from './plugin';
