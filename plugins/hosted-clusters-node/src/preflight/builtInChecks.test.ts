import { CA, SERVER, SHORT_CA } from './__testUtils__/certificates';
import {
  agent,
  finding,
  GI,
  node,
  nodes,
  patched,
  PLATFORMS,
  preflight,
} from './__testUtils__/preflight';
import { builtInChecks } from './builtInChecks';

const PROXY = 'http://proxy.example.com:3128';
const LOGIN = 'http://user:hunter2@proxy.example.com:3128';

const on = (platform, rest = {}) => ({
  ...rest,
  profile: { platform, ...rest.profile },
});
const ask = (request, rest = {}) => ({ request, ...rest });
const network = (clusterCidr, serviceCidr, rest = {}) =>
  ask({ network: { clusterCidr, serviceCidr }, ...rest });
const proxy = (fields = {}, rest = {}) =>
  ask({ proxy: { httpProxy: PROXY, httpsProxy: PROXY, ...fields } }, rest);
const uncompleted = fields =>
  proxy(fields, { profile: { completeNoProxy: false } });
const taint = key => ({ key, effect: 'NoSchedule' });
const machines = machineCidr =>
  on('Agent', {
    profile: {
      infrastructure: [{ ...PLATFORMS.Agent.infrastructure[0], machineCidr }],
    },
  });
const published = (...types) =>
  ['APIServer', 'OAuthServer', 'Konnectivity', 'Ignition'].map(
    (service, index) => ({
      service,
      servicePublishingStrategy: types[index] ?? { type: 'Route' },
    }),
  );
const storageClass = storageClassName =>
  patched({
    etcd: { managed: { storage: { persistentVolume: { storageClassName } } } },
  });
const external = {
  profile: {
    platformSettings: {
      externalInfrastructure: { namespace: 'vms', kubeconfigSecret: 'infra' },
    },
  },
};
const tenant = (options = {}) => {
  const { hostedCluster, nodePool } = preflight({
    ...options,
    request: { name: 'other' },
  }).input;
  return { hostedCluster, nodePools: [nodePool] };
};

/** For each check: the cases that trip it, with its finding, and those just short of that, which do not. */
const CASES = {
  checkName: {
    trips: {
      'a name of 55 characters': [
        ask({ name: 'a'.repeat(55) }),
        'error',
        'name',
        /at most 63.*may have 54/,
      ],
    },
    passes: { 'one of 54': ask({ name: 'a'.repeat(54) }) },
  },
  checkReservedName: {
    trips: {
      clusters: [ask({ name: 'clusters' }), 'error', 'name', /reserved/],
      "the Agents' namespace": [
        on('Agent', ask({ name: 'agents' })),
        'error',
        'name',
        /reserved/,
      ],
    },
    passes: { 'a name that only starts so': ask({ name: 'clusters-2' }) },
  },
  checkLimits: {
    trips: Object.fromEntries(
      [
        ['workers', 3, 4],
        ['cores', 4, 5],
        ['memory', '16Gi', '16385Mi'],
        ['lifetime', '7d', '169h'],
      ].map(([field, limit, asked]) => [
        `${field} above the limit`,
        [
          ask({ [field]: asked }, { profile: { limits: { [field]: limit } } }),
          'error',
          field,
          `at most ${limit}`,
        ],
      ]),
    ),
    passes: {
      'values at the limit': ask(
        { workers: 3, lifetime: '1w' },
        { profile: { limits: { workers: 3, lifetime: '7d' } } },
      ),
    },
  },
  checkInstanceLimits: {
    trips: {
      'memory that only a type with too many cores has': [
        on(
          'AWS',
          ask({ memory: '32Gi' }, { profile: { limits: { cores: 4 } } }),
        ),
        'error',
        'cores',
        /would get 8 cores/,
      ],
      "a platform's default above the limit": [
        { profile: { limits: { memory: '6Gi' } } },
        'error',
        'memory',
        /at most 6Gi/,
      ],
    },
    passes: {
      'a type at the limit': on(
        'AWS',
        ask({ memory: '16Gi' }, { profile: { limits: { cores: 4 } } }),
      ),
    },
  },
  checkWorkers: {
    trips: {
      'no workers': [ask({ workers: 0 }), 'error', 'workers', /at least 1/],
    },
    passes: {
      'one worker': ask({ workers: 1 }),
      'none on platform None': on('None', ask({ workers: 0 })),
    },
  },
  checkWorkerSize: {
    trips: {
      '512Mi': [ask({ memory: '512Mi' }), 'error', 'memory', /less than 2Gi/],
    },
    passes: { '2Gi': ask({ memory: '2Gi' }) },
  },
  checkPlatformArch: {
    trips: {
      'arm64 on KubeVirt': [
        ask({ arch: 'aarch64' }),
        'error',
        'arch',
        /no arm64 workers on platform KubeVirt/,
      ],
    },
    passes: { 'arm64 on Agent': on('Agent', ask({ arch: 'arm64' })) },
  },
  checkProxyUrls: {
    trips: {
      credentials: [
        proxy({ httpProxy: LOGIN }),
        'warning',
        'proxy.httpProxy',
        /will show in the HostedCluster's spec/,
      ],
      'an address in the service network': [
        proxy({ httpsProxy: '172.31.0.9:3128' }),
        'error',
        'proxy.httpsProxy',
        /inside the service network/,
      ],
      loopback: [
        proxy({ httpsProxy: 'http://[::1]:3128' }),
        'warning',
        'proxy.httpsProxy',
        /::1 means itself/,
      ],
      'TLS in httpProxy': [
        proxy({ httpProxy: 'https://proxy.example.com' }),
        'warning',
        'proxy.httpProxy',
        /start with http:/,
      ],
    },
    passes: {
      'plain addresses': proxy({
        httpProxy: '192.0.2.1:80',
        httpsProxy: 'https://proxy.example.com',
      }),
    },
  },
  checkProxyScope: {
    trips: {
      '* alone': [
        proxy({ noProxy: '*' }),
        'warning',
        'proxy.noProxy',
        /turns the proxy off/,
      ],
      'noProxy alone': [
        ask({ proxy: { noProxy: 'a.example.com' } }),
        'warning',
        'proxy.noProxy',
        /no effect/,
      ],
      'httpProxy alone': [
        proxy({ httpsProxy: '' }),
        'warning',
        'proxy.httpsProxy',
        /image pulls/,
      ],
    },
    passes: {
      'both URLs': proxy(),
      'a CA alone': ask({ proxy: { trustedCA: CA } }),
    },
  },
  checkProxyBypass: {
    trips: {
      'a list that is not completed': [
        uncompleted({ noProxy: 'testlab.local,192.168.0.0/16' }),
        'warning',
        'proxy.noProxy',
        /CONNECT.*add 172.31.0.0\/16/,
      ],
      'a wider network than the exact one': [
        uncompleted({ noProxy: '172.16.0.0/12' }),
        'warning',
        'proxy.noProxy',
        /CONNECT/,
      ],
      'a tunnel that would need a login': [
        uncompleted({ httpsProxy: LOGIN }),
        'error',
        'proxy.httpsProxy',
        /no credentials/,
      ],
      'a tunnel that would need TLS': [
        uncompleted({ httpsProxy: 'https://proxy.example.com' }),
        'error',
        'proxy.httpsProxy',
        /no TLS/,
      ],
    },
    passes: {
      'a completed list': proxy({ httpsProxy: LOGIN }),
      'the exact service network': uncompleted({
        httpsProxy: LOGIN,
        noProxy: '172.31.0.0/16',
      }),
      'a name with kubernetes in it': uncompleted({
        noProxy: 'kubernetes.default.svc',
      }),
      'no httpsProxy': uncompleted({ httpsProxy: '' }),
    },
  },
  checkProxyUnknowns: {
    trips: {
      'any proxy': [
        proxy(),
        'warning',
        'proxy',
        /cannot be known.*intercepts TLS.*addresses that the API/,
      ],
    },
    passes: { 'no proxy': {} },
  },
  checkCertificates: {
    trips: {
      'an expired one': [
        proxy({ trustedCA: CA + SHORT_CA }, { now: new Date('2027-05-01') }),
        'error',
        'proxy.trustedCA',
        /Certificate 2 .*Example Short CA.* expired on 2027-04-04/,
      ],
      'one about to expire': [
        proxy({ trustedCA: SHORT_CA }, { now: new Date('2027-04-01') }),
        'warning',
        'proxy.trustedCA',
        /expires on/,
      ],
      'one not valid yet': [
        proxy({ trustedCA: CA }, { now: new Date('2026-01-01') }),
        'warning',
        'proxy.trustedCA',
        /not valid before/,
      ],
      'a damaged one': [
        proxy({ trustedCA: CA.replace(/\n.{64}\n/, '\nMIIB\n') }),
        'error',
        'proxy.trustedCA',
        /Certificate 1 .* damaged/,
      ],
      "a server's alone": [
        proxy({ trustedCA: SERVER }),
        'warning',
        'proxy.trustedCA',
        /No certificate .* is a CA's/,
      ],
      "a profile's expired bundle": [
        {
          now: new Date('2027-05-01'),
          profile: {
            versions: undefined,
            clusterImageSets: {},
            disconnected: {
              mirrors: [{ source: 'a', mirrors: 'b' }],
              trustBundle: SHORT_CA,
            },
          },
        },
        'error',
        'profile',
        /trustBundle.*expired/,
      ],
    },
    passes: { 'a chain': proxy({ trustedCA: SERVER + CA + SHORT_CA }) },
  },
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
  checkOperator: {
    trips: {
      'no trace of one': [
        { hub: { operator: 'absent', supportedVersions: [] } },
        'error',
        'profile',
        /not installed/,
      ],
      'one that is down': [
        { hub: { operator: 'down' } },
        'warning',
        'profile',
        /No HyperShift operator is running/,
      ],
      'one that runs elsewhere': [
        { hub: { operator: 'absent' } },
        'warning',
        'profile',
        /No HyperShift operator is running/,
      ],
    },
    passes: { 'one that runs': {} },
  },
  checkSupportedVersions: {
    trips: {
      'no list': [
        { hub: { supportedVersions: [] } },
        'warning',
        'version',
        /lists no versions/,
      ],
    },
    passes: { 'a list': {} },
  },
  checkControlPlaneNodes: {
    trips: {
      'an amd64 payload on Arm nodes': [
        ask({ version: '4.19' }, { hub: { nodes: nodes({ arch: 'arm64' }) } }),
        'error',
        'version',
        /all arm64.*4.19.20.*amd64 only/,
      ],
      'amd64 nodes that are all masters or cordoned': [
        ask(
          { version: '4.19' },
          {
            hub: {
              nodes: [
                node({ arch: 'arm64' }),
                node({ available: false }),
                node({ taints: [taint('node-role.kubernetes.io/master')] }),
              ],
            },
          },
        ),
        'error',
        'version',
        /all arm64/,
      ],
      'cordoned nodes': [
        { hub: { nodes: nodes({ available: false }) } },
        'error',
        'profile',
        /cordoned/,
      ],
      'a selector that matches none': [
        patched({ nodeSelector: { pool: 'hosted' } }),
        'error',
        'profile',
        /nodeSelector/,
      ],
      'different taints': [
        {
          hub: {
            nodes: ['gpu', 'spot'].map(key => node({ taints: [taint(key)] })),
          },
        },
        'error',
        'profile',
        /gpu:NoSchedule, spot:NoSchedule/,
      ],
      'two nodes': [
        { hub: { nodes: [node(), node()] } },
        'warning',
        'profile',
        /SingleReplica/,
      ],
      'no nodes yet': [
        { hub: { nodes: [] } },
        'warning',
        'profile',
        /no nodes/,
      ],
    },
    passes: {
      'a multi-arch payload on Arm nodes': {
        hub: { nodes: nodes({ arch: 'arm64' }) },
      },
      'one node for a single replica': {
        hub: { nodes: [node()] },
        profile: { availability: 'SingleReplica' },
      },
    },
  },
  checkVirtualMachines: {
    trips: {
      'a worker as large as a node': [
        ask({ memory: '256Gi', workers: 1 }),
        'error',
        'memory',
        /largest has 256Gi/,
      ],
      's390x on amd64 nodes': [
        ask({ arch: 's390x' }),
        'error',
        'arch',
        /no s390x node.*Choose amd64/,
      ],
      'no KubeVirt': [
        { hub: { nodes: nodes({ labels: {} }) } },
        'warning',
        'profile',
        /KubeVirt is installed/,
      ],
      'only Arm nodes': [
        { hub: { nodes: nodes({ arch: 'arm64' }) } },
        'warning',
        'profile',
        /no amd64 node/,
      ],
    },
    passes: {
      'a smaller worker': ask({ memory: '200Gi' }),
      'no KubeVirt for AWS': on('AWS', {
        hub: { nodes: nodes({ labels: {} }) },
      }),
    },
  },
  checkCapacity: {
    trips: {
      'more than the whole hub': [
        ask({ workers: 4, memory: '200Gi' }),
        'error',
        'workers',
        /818Gi.*768Gi in all/,
      ],
      'a hub too small for a control plane': [
        on('AWS', { hub: { nodes: nodes({ memory: 4 * GI }) } }),
        'error',
        'profile',
        /18Gi/,
      ],
      'a hub that others fill': [
        { hub: { tenants: Array(22).fill(tenant()) } },
        'warning',
        'workers',
        /take about 748Gi/,
      ],
    },
    passes: {
      'a hub with room for one more': {
        hub: { tenants: Array(21).fill(tenant()) },
      },
      'nodes of unknown size': { hub: { nodes: nodes({ memory: undefined }) } },
    },
  },
  checkStorageClass: {
    trips: {
      'no default': [
        { hub: { storageClasses: [{ name: 'slow', isDefault: false }] } },
        'error',
        'profile',
        /no default StorageClass.*has: slow/,
      ],
      'a missing one': [
        storageClass('fast'),
        'error',
        'profile',
        /no StorageClass fast/,
      ],
    },
    passes: {
      'a named one': {
        ...storageClass('fast'),
        hub: { storageClasses: [{ name: 'fast', isDefault: false }] },
      },
    },
  },
  checkWildcardRoutes: {
    trips: {
      'a router that refuses them': [
        { hub: { wildcardRoutes: false } },
        'error',
        'profile',
        /WildcardsAllowed/,
      ],
      'external infrastructure': [
        { ...external, hub: { wildcardRoutes: false } },
        'warning',
        'profile',
        /cannot see/,
      ],
    },
    passes: {
      'a base domain': {
        hub: { wildcardRoutes: false },
        profile: { platformSettings: { baseDomain: 'example.com' } },
      },
    },
  },
  checkAgents: {
    trips: {
      'too few of the architecture': [
        on('Agent', ask({ arch: 'arm64', workers: 3 })),
        'error',
        'workers',
        /3 more Agents.*2 free, approved arm64 Agents/,
      ],
      'hosts that cannot be used': [
        on('Agent', {
          hub: {
            agents: [
              {},
              { approved: false },
              { healthy: false },
              { boundTo: 'x' },
              { namespace: 'other' },
            ].map(agent),
          },
        }),
        'error',
        'workers',
        /1 free.*1 more in use, 1 not approved, 1 disconnected/,
      ],
      'labels that match none': [
        on('Agent', {
          profile: {
            platformSettings: {
              agentNamespace: 'agents',
              agentLabels: { rack: 1 },
            },
          },
        }),
        'error',
        'workers',
        /0 free/,
      ],
      'a rival that waits for them': [
        on('Agent', { hub: { tenants: [tenant(on('Agent'))] } }),
        'warning',
        'workers',
        /waiting for 2/,
      ],
    },
    passes: {
      'just enough': on('Agent', ask({ workers: 3 })),
      'a rival that waits for others': on(
        'Agent',
        ask({ arch: 'arm64' }, { hub: { tenants: [tenant(on('Agent'))] } }),
      ),
    },
  },
  checkAgentSize: {
    trips: {
      'more cores than a host has': [
        on('Agent', ask({ cores: 32 })),
        'warning',
        'cores',
        /3 of the 3/,
      ],
    },
    passes: {
      'the size of the hosts': on('Agent', ask({ cores: 16, memory: '64Gi' })),
    },
  },
  checkEtcd: {
    trips: {
      'Managed without its block': [
        patched({ etcd: { managed: null } }),
        'error',
        'profile',
        /whole block/,
      ],
    },
    passes: {
      'an unmanaged etcd': patched({
        etcd: {
          managementType: 'Unmanaged',
          managed: null,
          unmanaged: { endpoint: 'https://etcd' },
        },
      }),
    },
  },
  checkServices: {
    trips: {
      'no Ignition': [
        patched({
          services: [...published().slice(0, 3), { service: 'OIDC' }],
        }),
        'error',
        'profile',
        /service Ignition/,
      ],
      'a node port on AWS': [
        on(
          'AWS',
          patched({ services: published(undefined, { type: 'NodePort' }) }),
        ),
        'error',
        'profile',
        /OAuthServer as a Route/,
      ],
      'one host name twice': [
        patched({
          services: published(
            ...Array(2).fill({ route: { hostname: 'a.example.com' } }),
          ),
        }),
        'error',
        'profile',
        /two services/,
      ],
    },
    passes: { 'four routes': patched({ services: published() }) },
  },
  checkReferences: {
    trips: {
      'a missing Secret': [
        { ...external, found: { infra: null } },
        'error',
        'profile',
        /Secret clusters\/infra, which does not exist/,
      ],
      'a missing key': [
        { ...external, found: { infra: ['config'] } },
        'error',
        'profile',
        /no key kubeconfig/,
      ],
      'an unreadable one': [
        external,
        'warning',
        'profile',
        /cannot read Secret clusters\/infra/,
      ],
    },
    passes: {
      'one that is there': { ...external, found: { infra: ['kubeconfig'] } },
    },
  },
};

describe.each(builtInChecks.map(check => [check.name, check]))(
  '%s',
  (name, check) => {
    it.each(Object.entries(CASES[name].trips))(
      'trips on %s',
      (_, [options, ...expected]) => {
        const { input, findings } = preflight(options);
        expect(check(input)).toEqual([finding(...expected)]);
        expect(JSON.stringify(findings)).not.toContain('hunter2');
      },
    );

    it.each(Object.entries(CASES[name].passes))('passes %s', (_, options) => {
      const { input, isWhole, parseFindings } = preflight(options);
      expect(check(input)).toEqual([]);
      expect(isWhole).toBe(true);
      expect(parseFindings).toEqual([]);
    });
  },
);

it.each(['KubeVirt', 'Agent', 'AWS', 'Azure'])(
  'has nothing to say of a plain request on %s',
  platform => {
    expect(preflight(on(platform)).findings).toEqual([]);
  },
);

it.each([
  ['operator', 'KubeVirt'],
  ['supportedVersions', 'KubeVirt'],
  ['storageClasses', 'KubeVirt'],
  ['nodes', 'KubeVirt'],
  ['networks', 'KubeVirt'],
  ['wildcardRoutes', 'KubeVirt'],
  ['agents', 'Agent'],
])('warns, and does not refuse, when it cannot read %s', (fact, platform) => {
  expect(
    preflight(on(platform, { hub: { [fact]: undefined } })).findings,
  ).toEqual([finding('warning', 'profile', /cannot read/)]);
});
