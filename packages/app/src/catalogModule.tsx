import { createFrontendModule } from '@backstage/frontend-plugin-api';
import catalog from '@backstage/plugin-catalog/alpha';

export const catalogModule = createFrontendModule({
  pluginId: 'catalog',
  extensions: [
    catalog.getExtension('page:catalog').override({
      params: {
        loader: () => import('./CatalogIndex').then(m => <m.CatalogIndex />),
      },
    }),
  ],
});
