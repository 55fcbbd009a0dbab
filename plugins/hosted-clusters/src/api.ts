import {
  createApiFactory,
  createApiRef,
  discoveryApiRef,
  fetchApiRef,
  type ApiRef,
} from '@backstage/core-plugin-api';
import {
  HostedClustersClient,
  type HostedClustersApi,
} from 'backstage-plugin-hosted-clusters-common';

/**
 * The plugin's backend, called as the signed-in user.
 *
 * @public
 */
export const hostedClustersApiRef: ApiRef<HostedClustersApi> =
  createApiRef<HostedClustersApi>({ id: 'plugin.hosted-clusters.service' });

export const hostedClustersApiFactory = createApiFactory({
  api: hostedClustersApiRef,
  deps: { discoveryApi: discoveryApiRef, fetchApi: fetchApiRef },
  factory: deps => new HostedClustersClient(deps),
});
