import {
  convertLegacyRouteRef,
  convertLegacyRouteRefs,
} from '@backstage/core-compat-api';
import {
  ApiBlueprint,
  AppRootElementBlueprint,
  createFrontendPlugin,
  PageBlueprint,
} from '@backstage/frontend-plugin-api';
import {
  EntityCardBlueprint,
  EntityContentBlueprint,
} from '@backstage/plugin-catalog-react/alpha';
import {
  createFormField,
  FormFieldBlueprint,
} from '@backstage/plugin-scaffolder-react/alpha';
import { RiStackLine } from '@remixicon/react';
import { PLUGIN_ID } from 'backstage-plugin-hosted-clusters-common';
import { hostedClustersApiFactory } from './api';
import { EntityFallback } from './entities/EntityFallback';
import { hasClusterCard, hasClusterTab } from './entities/filters';
import { formFields } from './fields/formFields';
import { CLUSTER_TAB_PATH, rootRouteRef, templateRouteRef } from './routes';

// Made inside the plugin's list, a named extension would lose its id in the plugin's type.
const clusterTab = EntityContentBlueprint.make({
  name: 'cluster',
  params: {
    path: CLUSTER_TAB_PATH,
    title: 'Cluster',
    filter: hasClusterTab,
    loader: () => import('./cluster/ClusterTab').then(m => <m.ClusterTab />),
  },
});

const clusterCard = EntityCardBlueprint.make({
  name: 'cluster',
  params: {
    filter: hasClusterCard,
    loader: () =>
      import('./cards/EntityClusters').then(m => <m.EntityClusters />),
  },
});

const groupCard = EntityCardBlueprint.make({
  name: 'group',
  params: {
    filter: { kind: 'group' },
    loader: () => import('./cards/GroupCard').then(m => <m.GroupCard />),
  },
});

const entityFallback = AppRootElementBlueprint.make({
  name: 'entity-fallback',
  params: { element: <EntityFallback /> },
});

const fieldExtension = <Name extends keyof typeof formFields>(name: Name) =>
  FormFieldBlueprint.make({
    name,
    params: { field: async () => createFormField(formFields[name]) },
  });

/**
 * The plugin, for the new frontend system.
 *
 * @public
 */
export const plugin = createFrontendPlugin({
  pluginId: PLUGIN_ID,
  title: 'Hosted clusters',
  icon: <RiStackLine />,
  routes: convertLegacyRouteRefs({ root: rootRouteRef }),
  externalRoutes: convertLegacyRouteRefs({ template: templateRouteRef }),
  extensions: [
    ApiBlueprint.make({
      params: defineParams => defineParams(hostedClustersApiFactory),
    }),
    PageBlueprint.make({
      params: {
        path: '/hosted-clusters',
        noHeader: true,
        routeRef: convertLegacyRouteRef(rootRouteRef),
        loader: () => import('./Router').then(m => <m.Router />),
      },
    }),
    clusterTab,
    clusterCard,
    groupCard,
    entityFallback,
    fieldExtension('name'),
    fieldExtension('owner'),
    fieldExtension('profile'),
    fieldExtension('setting'),
    fieldExtension('pull-secret'),
    fieldExtension('picker'),
    fieldExtension('confirm'),
  ],
});
