import type { Cluster } from 'backstage-plugin-hosted-clusters-common';
import { CliError, EXIT } from '../../CliError';
import { asId } from '../clusterArgument';
import { listAll } from '../listAll';
import type { Portal } from '../Portal';

export interface Selection {
  ids: string[];
  selector?: string;
  hub?: string;
  namespace?: string;
  fromProfile?: string;
}

/** The clusters to adopt: those that are named, or else those that match and have no profile, or the former one. */
export async function selectClusters(
  portal: Portal,
  { ids, selector, hub, namespace, fromProfile }: Selection,
): Promise<Cluster[]> {
  const selectors = [selector, hub, namespace, fromProfile].filter(
    value => value !== undefined,
  );
  // An empty one, as from a variable that is not set, must not select the whole fleet.
  if (
    ids.length > 0 === selectors.length > 0 ||
    selectors.some(value => !/[a-z\d]/i.test(value))
  ) {
    throw new CliError(
      'Either name the clusters, or select them with --selector, --hub, --namespace or --from-profile, none of which may be empty.',
    );
  }
  if (ids.length > 0) {
    return Promise.all(
      [...new Set(ids.map(asId))].map(id =>
        portal.call(api => api.getCluster(id)),
      ),
    );
  }
  const { items, unsyncedHubs } = await listAll(portal, {
    kind: ['hosted'],
    labels: selector,
    hub,
  });
  const silent = unsyncedHubs.filter(name => name === (hub ?? name));
  if (silent.length > 0) {
    throw new CliError(
      `Not every hub has answered (${silent.join(', ')}), so clusters would be missed. Try again, or name another with --hub.`,
      { exitCode: EXIT.unreachable },
    );
  }
  return items.filter(
    cluster =>
      cluster.profile === fromProfile &&
      cluster.namespace === (namespace ?? cluster.namespace) &&
      cluster.phase !== 'deleting',
  );
}
