import { CatalogTable } from '@backstage/plugin-catalog';
import { CatalogIndexPage } from '@backstage/plugin-catalog/alpha';
import type { ReactElement } from 'react';

const COLUMNS = [
  CatalogTable.columns.createNameColumn({ defaultKind: 'resource' }),
  CatalogTable.columns.createOwnerColumn(),
  CatalogTable.columns.createMetadataDescriptionColumn(),
];

/** Backstage's own page, opening on the clusters. Headers that can be dragged are buttons within buttons, which fails axe. */
export function CatalogIndex(): ReactElement {
  return (
    <CatalogIndexPage
      pagination
      initialKind="resource"
      initiallySelectedFilter="all"
      columns={COLUMNS}
      tableOptions={{ draggable: false }}
    />
  );
}
