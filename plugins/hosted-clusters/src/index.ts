/**
 * Fleet page, entity tab and cards, and template fields for hosted clusters.
 *
 * @packageDocumentation
 */

export { hostedClustersApiRef } from './api';
export { hasClusterCard, hasClusterTab } from './entities/filters';
export {
  ClusterEntityFallback,
  EntityClusterCard,
  EntityClusterContent,
  EntityGroupClustersCard,
  HostedClusterConfirmFieldExtension,
  HostedClusterNameFieldExtension,
  HostedClusterOwnerFieldExtension,
  HostedClusterPickerFieldExtension,
  HostedClusterProfileFieldExtension,
  HostedClusterPullSecretFieldExtension,
  HostedClusterSettingFieldExtension,
  HostedClustersPage,
  hostedClustersPlugin,
} from './legacyPlugin';
export { plugin as default } from './plugin';
export { hostedClustersTranslationRef } from './text/translationRef';
