import { RELATION_DEPENDS_ON, type Entity } from '@backstage/catalog-model';

/** The refs of the Resources that a Component depends on. Any of them may be a cluster. */
export function resourceDependenciesOf(entity: Entity): string[] {
  if (entity.kind.toLowerCase() !== 'component') {
    return [];
  }
  return (entity.relations ?? [])
    .filter(relation => relation.type === RELATION_DEPENDS_ON)
    .map(relation => relation.targetRef)
    .filter(ref => ref.toLowerCase().startsWith('resource:'));
}
