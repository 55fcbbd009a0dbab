import { agent, GI, node, nodes, patched, preflight } from '../preflight';
import { ask, external, on } from './options';

const taint = key => ({ key, effect: 'NoSchedule' });
const storageClass = storageClassName =>
  patched({
    etcd: { managed: { storage: { persistentVolume: { storageClassName } } } },
  });
const tenant = (options = {}) => {
  const { hostedCluster, nodePool } = preflight({
    ...options,
    request: { name: 'other' },
  }).input;
  return { hostedCluster, nodePools: [nodePool] };
};

const RELEASES = 'quay.io/openshift-release-dev/ocp-release';
const PAYLOAD = 'quay.io/openshift-release-dev/ocp-v4.0-art-dev';
const offline = mirroredSources => ({
  hub: { mirroredSources },
  profile: {
    versions: [
      {
        image: `${RELEASES}@sha256:${'0'.repeat(64)}`,
        version: '4.20.8',
        architectures: ['amd64'],
      },
    ],
    disconnected: {
      mirrors: [RELEASES, PAYLOAD].map(source => ({
        source,
        mirrors: ['mirror.example.com/ocp'],
      })),
    },
  },
});

export const hubCases = {
  checkHubMirrors: {
    trips: {
      'a hub with no mirror': [
        offline([]),
        'error',
        'profile',
        /could not read the release.*ImageDigestMirrorSet/,
      ],
      'a mirror of a repository whose name only begins alike': [
        offline(['quay.io/openshift-release-dev/ocp']),
        'error',
        'profile',
        /ocp-release/,
      ],
      'a mirror of the release alone': [
        offline([RELEASES]),
        'warning',
        'profile',
        /no mirror for \S+art-dev, so/,
      ],
      'mirrors that it cannot read': [
        offline(undefined),
        'warning',
        'profile',
        /cannot read/,
      ],
    },
    passes: {
      'a mirror of each source': offline([RELEASES, PAYLOAD]),
      'a mirror of their parent': offline(['quay.io/openshift-release-dev']),
      'a connected profile': { hub: { mirroredSources: [] } },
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
  checkAzureImage: {
    trips: {
      'a release that names no image': [
        on('Azure', ask({ version: '4.19' })),
        'error',
        'version',
        /bootImageID/,
      ],
    },
    passes: {
      'a release that names one': on('Azure', ask({ version: '4.20' })),
      'another platform': ask({ version: '4.19' }),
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
};
