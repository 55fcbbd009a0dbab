import type { RootConfigService } from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import type { CustomResourceMatcher } from '@backstage/plugin-kubernetes-common';

const VISIBLE_TO = 'hostedClusters.workloads.visibleTo';

export interface Settings {
  visibleTo: 'owners' | 'readers';
  hasOwnClusters: boolean;
  /** Those of `kubernetes.customResources` that a guest's token may read. Any other would show as an error. */
  customResources: CustomResourceMatcher[];
}

export function readSettings(config: RootConfigService): Settings {
  const visibleTo = config.getOptionalString(VISIBLE_TO) ?? 'owners';
  if (visibleTo !== 'owners' && visibleTo !== 'readers') {
    throw new InputError(
      `${VISIBLE_TO} is ${JSON.stringify(visibleTo)}. Set it to owners or readers.`,
    );
  }
  return {
    visibleTo,
    hasOwnClusters: config.has('kubernetes.clusterLocatorMethods'),
    customResources: (
      config.getOptionalConfigArray('kubernetes.customResources') ?? []
    )
      .map(each => ({
        group: each.getString('group'),
        apiVersion: each.getString('apiVersion'),
        plural: each.getString('plural'),
      }))
      .filter(({ group }) => group === 'route.openshift.io'),
  };
}
