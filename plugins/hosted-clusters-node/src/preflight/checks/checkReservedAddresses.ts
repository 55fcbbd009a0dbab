import type { HostedCluster } from '../../objects';
import { error } from '../findings';
import { overlap } from '../network/addresses';
import { describeNetwork, networksOf } from '../network/networksOf';
import type { Check } from '../PreflightCheck';

const UNROUTABLE = [
  '0.0.0.0/8',
  '127.0.0.0/8',
  '169.254.0.0/16',
  '224.0.0.0/3',
  '::/127',
  'fe80::/10',
  'ff00::/8',
];
const OVN = [
  '100.64.0.0/16',
  '100.88.0.0/16',
  'fd98::/64',
  'fd97::/64',
  'fd69::/112',
];

function reservedFor({
  spec = {},
}: HostedCluster): [ranges: string[], use: string][] {
  const advertised = spec.networking?.apiServer?.advertiseAddress;
  // A profile that configures the network operator may have moved OVN's subnets.
  const usualOvn =
    spec.networking?.networkType === 'OVNKubernetes' &&
    !('operatorConfiguration' in spec);
  return [
    [
      advertised ? [advertised] : ['172.20.0.1', 'fd00::1'],
      'the address at which each worker reaches the API',
    ],
    [
      spec.platform?.type === 'KubeVirt' ? ['100.66.0.0/16'] : [],
      'which HyperShift reserves on KubeVirt',
    ],
    [usualOvn ? OVN : [], 'which OVN-Kubernetes reserves'],
    [UNROUTABLE, 'which is reserved for loopback, link-local or multicast use'],
  ];
}

export const checkReservedAddresses: Check<'hostedCluster'> = ({
  hostedCluster,
}) => {
  const published = (hostedCluster.spec?.services ?? []).flatMap(
    ({ servicePublishingStrategy: how }) => how?.nodePort?.address ?? [],
  );
  return networksOf(hostedCluster).flatMap(network => {
    const reserved = reservedFor(hostedCluster);
    if (network.role !== 'machine') {
      reserved.push([published, 'at which the control plane is published']);
    }
    return reserved.flatMap(([ranges, use]) => {
      const clash = ranges.find(range => overlap(network.cidr, range));
      return clash
        ? error(
            network.field,
            `The ${describeNetwork(network)} overlaps ${clash}, ${use}. Choose a network without it.`,
          )
        : [];
    });
  });
};
