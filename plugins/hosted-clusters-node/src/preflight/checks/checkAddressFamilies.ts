import { error, warning } from '../findings';
import { hasWorkersOnHub } from '../hub/placement';
import { familyOf } from '../network/addresses';
import { networksOf } from '../network/networksOf';
import type { Check } from '../PreflightCheck';

export const checkAddressFamilies: Check<'hostedCluster' | 'hub'> = ({
  hostedCluster,
  hub,
}) => {
  const [cluster, service, machine] = (
    ['cluster', 'service', 'machine'] as const
  ).map(role => [
    ...new Set(
      networksOf(hostedCluster, [role]).map(({ cidr }) => familyOf(cidr)),
    ),
  ]);
  if (cluster.join() !== service.join()) {
    return [
      error(
        'network.serviceCidr',
        `The cluster network is ${cluster.join(' and ')}, and the service network is ${service.join(' and ')}. Give both the same address families, in the same order.`,
      ),
    ];
  }
  const below = hasWorkersOnHub(hostedCluster)
    ? (hub.networks ?? []).map(familyOf)
    : machine;
  return cluster
    .filter(family => below.length > 0 && !below.includes(family))
    .map(family =>
      warning(
        'network.clusterCidr',
        `The cluster uses ${family}, and the network that its workers are on is not known to have it. A worker with no ${family} address does not become ready.`,
      ),
    );
};
