import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import {
  catalogProcessingExtensionPoint,
  catalogServiceRef,
} from '@backstage/plugin-catalog-node';
import { eventsServiceRef } from '@backstage/plugin-events-node';
import {
  CATALOG_EVENT_TOPIC,
  HostedClustersClient,
  PLUGIN_ID,
} from 'backstage-plugin-hosted-clusters-common';
import { ClusterEntityProvider } from './ClusterEntityProvider';
import { listPublished } from './listPublished';
import { readDefaultOwner } from './readDefaultOwner';

const TASK_ID = 'hosted-clusters-refresh';

/**
 * Adds a `Resource` of type `kubernetes-cluster` for each member of the fleet.
 *
 * @public
 */
export const catalogModuleHostedClusters = createBackendModule({
  pluginId: 'catalog',
  moduleId: PLUGIN_ID,
  register(env) {
    env.registerInit({
      deps: {
        auth: coreServices.auth,
        catalog: catalogServiceRef,
        config: coreServices.rootConfig,
        discovery: coreServices.discovery,
        events: eventsServiceRef,
        logger: coreServices.logger,
        processing: catalogProcessingExtensionPoint,
        scheduler: coreServices.scheduler,
      },
      async init({
        auth,
        catalog,
        config,
        discovery,
        events,
        logger,
        processing,
        scheduler,
      }) {
        const client = new HostedClustersClient({ discoveryApi: discovery });
        const provider = new ClusterEntityProvider({
          logger,
          defaultOwner: readDefaultOwner(config),
          async readFeed(options) {
            const onBehalfOf = await auth.getOwnServiceCredentials();
            const { token } = await auth.getPluginRequestToken({
              onBehalfOf,
              targetPluginId: PLUGIN_ID,
            });
            return client.getCatalogFeed({ ...options, token });
          },
          listPublished: async () =>
            listPublished(catalog, await auth.getOwnServiceCredentials()),
        });
        processing.addEntityProvider(provider);

        // Local, because a global task writes to the database on every run. Replicas send the same deltas.
        await scheduler.scheduleTask({
          id: TASK_ID,
          scope: 'local',
          frequency: { seconds: 2 },
          timeout: { minutes: 1 },
          fn: signal => provider.refresh(signal),
        });
        await events.subscribe({
          id: TASK_ID,
          topics: [CATALOG_EVENT_TOPIC],
          // The scheduler refuses while a refresh runs; the next poll then brings the change.
          onEvent: () => scheduler.triggerTask(TASK_ID).catch(() => {}),
        });
      },
    });
  },
});
