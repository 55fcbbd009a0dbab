import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { ANNOTATION_LOCATION } from '@backstage/catalog-model';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { HUB_ANNOTATION, LOCATION } from './toEntity';

export interface PublishedCluster {
  id: string;
  hub?: string;
}

/** The clusters that the catalog has from us, this run or an earlier one. */
export async function listPublished(
  catalog: CatalogService,
  credentials: BackstageCredentials,
): Promise<PublishedCluster[]> {
  const { items } = await catalog.getEntities(
    {
      filter: {
        kind: 'Resource',
        [`metadata.annotations.${ANNOTATION_LOCATION}`]: LOCATION,
      },
      fields: ['metadata.name', 'metadata.annotations'],
    },
    { credentials },
  );
  return items.map(({ metadata }) => ({
    id: metadata.name,
    hub: metadata.annotations?.[HUB_ANNOTATION],
  }));
}
