import type { Entity } from '@backstage/catalog-model';
import { clusterIdsOf } from './clusterIdsOf';
import { resourceDependenciesOf } from './resourceDependenciesOf';

/**
 * Whether an entity is a Resource or Component whose annotation names one cluster.
 *
 * @public
 */
export function hasClusterTab(entity: Entity): boolean {
  return (
    ['resource', 'component'].includes(entity.kind.toLowerCase()) &&
    clusterIdsOf(entity).length === 1
  );
}

/**
 * Whether an entity names a cluster, or depends on a Resource that may be one.
 *
 * @public
 */
export function hasClusterCard(entity: Entity): boolean {
  return (
    clusterIdsOf(entity).length > 0 || resourceDependenciesOf(entity).length > 0
  );
}
