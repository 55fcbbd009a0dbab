import type { Entity } from '@backstage/catalog-model';
import type { CatalogApi } from '@backstage/plugin-catalog-react';

/** The Resource that has a cluster's id as its name. Unlike a GET, this call gives no 404 for the browser to log. */
export async function findClusterEntity(
  catalog: CatalogApi,
  id: string,
): Promise<Entity | undefined> {
  const { items } = await catalog.getEntitiesByRefs({
    entityRefs: [`resource:default/${id}`],
    fields: ['kind', 'metadata'],
  });
  return items[0];
}
