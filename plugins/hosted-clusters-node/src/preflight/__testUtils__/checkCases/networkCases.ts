import { patched, PLATFORMS } from '../preflight';
import { ask, external, on } from './options';

const network = (clusterCidr, serviceCidr, rest = {}) =>
  ask({ network: { clusterCidr, serviceCidr }, ...rest });
const machines = machineCidr =>
  on('Agent', {
    profile: {
      infrastructure: [{ ...PLATFORMS.Agent.infrastructure[0], machineCidr }],
    },
  });

const ovn = ovnKubernetesConfig =>
  patched({
    operatorConfiguration: { clusterNetworkOperator: { ovnKubernetesConfig } },
  });
const movedJoin = ovn({ ipv4: { internalJoinSubnet: '100.99.0.0/16' } });

export const networkCases = {
  checkOverlap: {
    trips: {
      'a service network inside the default cluster network': [
        network('', '10.133.0.0/16'),
        'error',
        'network.serviceCidr',
        /10.132.0.0\/14 overlaps .*10.133.0.0\/16/,
      ],
      'a cluster network around the default service network': [
        network('172.24.0.0/13'),
        'error',
        'network.clusterCidr',
        /overlaps the service network/,
      ],
      IPv6: [
        network('fd01::/48', 'fd01:0:0:5::/112'),
        'error',
        'network.clusterCidr',
        /overlaps/,
      ],
      'the machine network': [
        on('AWS', network('10.0.0.0/14')),
        'error',
        'network.clusterCidr',
        /machine network 10.0.0.0\/16/,
      ],
    },
    passes: {
      neighbours: network('10.132.0.0/14', '10.136.0.0/16'),
      'dual stack': network('10.132.0.0/14,fd01::/48'),
    },
  },
  checkHubNetworks: {
    trips: {
      "part of the hub's cluster network": [
        network('10.130.0.0/16'),
        'error',
        'network.clusterCidr',
        /overlaps 10.128.0.0\/14/,
      ],
      "the hub's service network": [
        network('', '172.30.0.0/16'),
        'error',
        'network.serviceCidr',
        /overlaps 172.30.0.0\/16/,
      ],
      "a node's address": [
        network('', '198.51.100.0/24'),
        'error',
        'network.serviceCidr',
        /overlaps 198.51.100.1/,
      ],
      'unreadable networks': [
        { hub: { networks: undefined } },
        'warning',
        'profile',
        /cannot read the network/,
      ],
    },
    passes: {
      'the same on AWS': on('AWS', network('10.128.0.0/14')),
      'the same on external infrastructure': {
        ...external,
        ...network('10.128.0.0/14'),
      },
    },
  },
  checkReservedAddresses: {
    trips: {
      'the advertise address': [
        network('', '172.20.0.0/16'),
        'error',
        'network.serviceCidr',
        /172.20.0.1/,
      ],
      'that of IPv6': [
        network('fd00::/48'),
        'error',
        'network.clusterCidr',
        /fd00::1/,
      ],
      "KubeVirt's subnet": [
        network('', '100.66.0.0/20'),
        'error',
        'network.serviceCidr',
        /100.66.0.0\/16/,
      ],
      "KubeVirt's subnet of IPv6": [
        network('fd99::/48'),
        'error',
        'network.clusterCidr',
        /fd99::\/64/,
      ],
      "KubeVirt's subnet up to 4.19": [
        network('', '100.65.0.0/20', { version: '4.19' }),
        'error',
        'network.serviceCidr',
        /100.65.0.0\/16/,
      ],
      'a subnet where the profile moved it': [
        { ...movedJoin, ...network('', '100.99.0.0/20') },
        'error',
        'network.serviceCidr',
        /100.99.0.0\/16/,
      ],
      'a subnet that the profile did not move': [
        { ...movedJoin, ...network('', '100.88.0.0/20') },
        'error',
        'network.serviceCidr',
        /100.88.0.0\/16/,
      ],
      "OVN's subnet": [
        on('AWS', network('100.88.0.0/14')),
        'error',
        'network.clusterCidr',
        /OVN/,
      ],
      'link-local addresses': [
        network('', '169.254.0.0/16'),
        'error',
        'network.serviceCidr',
        /link-local/,
      ],
      'a node-port address': [
        { profile: { platformSettings: { nodePortAddress: '172.31.4.4' } } },
        'error',
        'network.serviceCidr',
        /172.31.4.4/,
      ],
    },
    passes: {
      "KubeVirt's subnet on AWS": on('AWS', network('', '100.66.0.0/20')),
      "KubeVirt's former subnet on 4.20": network('', '100.65.0.0/20'),
      'the place of a subnet that was moved': {
        ...movedJoin,
        ...network('100.64.0.0/14'),
      },
      'an advertise address that was moved': {
        ...network('', '172.20.0.0/16'),
        ...patched({
          networking: { apiServer: { advertiseAddress: '192.0.2.1' } },
        }),
      },
    },
  },
  checkAddressFamilies: {
    trips: {
      'one family each': [
        network('fd01::/48', '172.31.0.0/16'),
        'error',
        'network.serviceCidr',
        /same address families/,
      ],
      'another order': [
        network('fd01::/48,10.132.0.0/14', '172.31.0.0/16,fd02::/112'),
        'error',
        'network.serviceCidr',
        /same order/,
      ],
      'IPv6 first, on machines that have IPv4 first': [
        {
          ...machines('192.0.2.0/24,2001:db8::/64'),
          ...network('fd01::/48,10.132.0.0/14'),
        },
        'error',
        'network.clusterCidr',
        /machine network 192.0.2.0\/24.*an IPv4 network first/,
      ],
      'the default networks on IPv6 machines': [
        machines('2001:db8::/64'),
        'error',
        'network.clusterCidr',
        /an IPv6 network first/,
      ],
      'an advertise address of the other family': [
        patched({ networking: { apiServer: { advertiseAddress: 'fd00::1' } } }),
        'error',
        'network.clusterCidr',
        /advertise address fd00::1/,
      ],
      'IPv6 on an IPv4 hub': [
        network('fd01::/48'),
        'warning',
        'network.clusterCidr',
        /uses IPv6/,
      ],
    },
    passes: {
      'dual stack on dual-stack machines': {
        ...machines('192.0.2.0/24,2001:db8::/64'),
        ...network('10.132.0.0/14,fd01::/48'),
      },
    },
  },
  checkNetworkRoom: {
    trips: {
      'three workers in a /22': [
        network('10.132.0.0/22', '', { workers: 3 }),
        'error',
        'network.clusterCidr',
        /room for 2 workers, not 3.*a \/21/,
      ],
      'a network smaller than one share': [
        network('10.132.0.0/24'),
        'error',
        'network.clusterCidr',
        /room for 0/,
      ],
      'two workers in an IPv6 /64': [
        network('fd01::/64'),
        'error',
        'network.clusterCidr',
        /room for 1 worker,/,
      ],
      'no room for an upgrade': [
        network('10.132.0.0/22'),
        'warning',
        'network.clusterCidr',
        /upgrade/,
      ],
      'a full machine network': [
        { ...machines('192.0.2.0/30'), request: { workers: 3 } },
        'error',
        'workers',
        /machine network/,
      ],
    },
    passes: {
      'three workers in a /21': network('10.132.0.0/21', '', { workers: 3 }),
      'a full network that upgrades in place': on(
        'Agent',
        network('10.132.0.0/22'),
      ),
    },
  },
  checkServiceNetworkSize: {
    trips: {
      'a /28': [
        network('', '172.31.0.0/28'),
        'error',
        'network.serviceCidr',
        /too small/,
      ],
      'an IPv6 /64': [
        network('', 'fd02::/64'),
        'error',
        'network.serviceCidr',
        /too large.*\/112 is usual/,
      ],
    },
    passes: {
      'a /24': network('', '172.31.0.0/24'),
      'a /12': network('', '10.240.0.0/12'),
    },
  },
};
