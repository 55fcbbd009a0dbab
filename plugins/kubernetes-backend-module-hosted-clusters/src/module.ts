import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { kubernetesClusterSupplierExtensionPoint } from '@backstage/plugin-kubernetes-node';
import {
  HostedClustersClient,
  PLUGIN_ID,
} from 'backstage-plugin-hosted-clusters-common';
import { createGuestSupplier } from './createGuestSupplier';
import { readSettings } from './readSettings';

/**
 * Adds running guests to the clusters that the Kubernetes plugin has from its own config.
 *
 * @public
 */
export const kubernetesModuleHostedClusters = createBackendModule({
  pluginId: 'kubernetes',
  moduleId: PLUGIN_ID,
  register(env) {
    env.registerInit({
      deps: {
        auth: coreServices.auth,
        config: coreServices.rootConfig,
        discovery: coreServices.discovery,
        lifecycle: coreServices.lifecycle,
        logger: coreServices.logger,
        suppliers: kubernetesClusterSupplierExtensionPoint,
      },
      async init({ auth, config, discovery, lifecycle, logger, suppliers }) {
        const settings = readSettings(config);
        const guests = createGuestSupplier({
          auth,
          logger,
          settings,
          client: new HostedClustersClient({ discoveryApi: discovery }),
        });

        // The plugin lists its clusters once as it starts, when the hosted-clusters plugin cannot answer yet.
        let started = false;
        lifecycle.addStartupHook(() => {
          started = true;
        });

        suppliers.addClusterSupplier(async ({ getDefault }) => {
          const configured = settings.hasOwnClusters
            ? await getDefault()
            : undefined;
          return {
            async getClusters(options) {
              const [own = [], hosted] = await Promise.all([
                configured?.getClusters(options),
                started ? guests.getClusters(options) : [],
              ]);
              // Anyone may choose a cluster's name, so a guest never stands in for a configured cluster.
              const taken = new Set(own.map(({ name }) => name));
              return [...own, ...hosted.filter(({ name }) => !taken.has(name))];
            },
          };
        });
      },
    });
  },
});
