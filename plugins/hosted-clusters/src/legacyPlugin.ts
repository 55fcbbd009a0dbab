import {
  createComponentExtension,
  createPlugin,
  createRoutableExtension,
} from '@backstage/core-plugin-api';
import {
  createScaffolderFieldExtension,
  type FieldExtensionComponent,
  type FieldExtensionOptions,
} from '@backstage/plugin-scaffolder-react';
import { PLUGIN_ID } from 'backstage-plugin-hosted-clusters-common';
import { hostedClustersApiFactory } from './api';
import { EntityFallback } from './entities/EntityFallback';
import { formFields } from './fields/formFields';
import { rootRouteRef, templateRouteRef } from './routes';

/**
 * The plugin, for apps built on `@backstage/core-plugin-api`.
 *
 * @public
 */
export const hostedClustersPlugin = createPlugin({
  id: PLUGIN_ID,
  apis: [hostedClustersApiFactory],
  routes: { root: rootRouteRef },
  externalRoutes: { template: templateRouteRef },
});

/**
 * The fleet page. Mount it at `/hosted-clusters`.
 *
 * @public
 */
export const HostedClustersPage: () => JSX.Element | null =
  hostedClustersPlugin.provide(
    createRoutableExtension({
      name: 'HostedClustersPage',
      mountPoint: rootRouteRef,
      component: () => import('./Router').then(m => m.Router),
    }),
  );

/**
 * A cluster's tab. Mount it at `/cluster`, for entities that pass {@link hasClusterTab}.
 *
 * @public
 */
export const EntityClusterContent: () => JSX.Element | null =
  hostedClustersPlugin.provide(
    createComponentExtension({
      name: 'EntityClusterContent',
      component: {
        lazy: () => import('./cluster/ClusterTab').then(m => m.ClusterTab),
      },
    }),
  );

/**
 * The status of each cluster that the entity is, names or depends on.
 *
 * @public
 */
export const EntityClusterCard: () => JSX.Element | null =
  hostedClustersPlugin.provide(
    createComponentExtension({
      name: 'EntityClusterCard',
      component: {
        lazy: () =>
          import('./cards/EntityClusters').then(m => m.EntityClusters),
      },
    }),
  );

/**
 * A Group's clusters and quota.
 *
 * @public
 */
export const EntityGroupClustersCard: () => JSX.Element | null =
  hostedClustersPlugin.provide(
    createComponentExtension({
      name: 'EntityGroupClustersCard',
      component: {
        lazy: () => import('./cards/GroupCard').then(m => m.GroupCard),
      },
    }),
  );

/**
 * Shows a cluster whose entity is not, or no longer, in the catalog. Render it once, inside the app's router.
 *
 * @public
 */
export const ClusterEntityFallback: () => JSX.Element | null =
  hostedClustersPlugin.provide(
    createComponentExtension({
      name: 'ClusterEntityFallback',
      component: { sync: EntityFallback },
    }),
  );

const provideField = (
  field: FieldExtensionOptions,
): FieldExtensionComponent<unknown, {}> =>
  hostedClustersPlugin.provide(createScaffolderFieldExtension(field));

/** `ui:field: HostedClusterName`. @public */
export const HostedClusterNameFieldExtension = provideField(formFields.name);

/** `ui:field: HostedClusterOwner`. @public */
export const HostedClusterOwnerFieldExtension = provideField(formFields.owner);

/** `ui:field: HostedClusterProfile`. @public */
export const HostedClusterProfileFieldExtension = provideField(
  formFields.profile,
);

/** `ui:field: HostedClusterSetting`. @public */
export const HostedClusterSettingFieldExtension = provideField(
  formFields.setting,
);

/** `ui:field: HostedClusterPullSecret`. @public */
export const HostedClusterPullSecretFieldExtension = provideField(
  formFields['pull-secret'],
);

/** `ui:field: HostedClusterPicker`. @public */
export const HostedClusterPickerFieldExtension = provideField(
  formFields.picker,
);

/** `ui:field: HostedClusterConfirm`. @public */
export const HostedClusterConfirmFieldExtension = provideField(
  formFields.confirm,
);
