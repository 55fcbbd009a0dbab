import { createBackendModule } from '@backstage/backend-plugin-api';
import { catalogProcessingExtensionPoint } from '@backstage/plugin-catalog-node';
import { readTemplates, TEMPLATES_LOCATION } from './readTemplates';

export const catalogModuleTemplates = createBackendModule({
  pluginId: 'catalog',
  moduleId: 'hosted-clusters-templates',
  register(env) {
    env.registerInit({
      deps: { processing: catalogProcessingExtensionPoint },
      async init({ processing }) {
        const templates = await readTemplates();
        processing.addEntityProvider({
          getProviderName: () => 'hosted-clusters-templates',
          connect: connection =>
            connection.applyMutation({
              type: 'full',
              entities: templates.map(entity => ({
                entity,
                locationKey: TEMPLATES_LOCATION,
              })),
            }),
        });
      },
    });
  },
});
