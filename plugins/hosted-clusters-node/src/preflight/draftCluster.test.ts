import { BlockList, isIPv6 } from 'node:net';
import * as fc from 'fast-check';
import { CA } from './__testUtils__/certificates';
import { external } from './__testUtils__/checkCases/options';
import {
  dockerConfig,
  finding,
  node,
  nodes,
  patched,
  PLATFORMS,
  preflight,
  SSH_KEY,
} from './__testUtils__/preflight';

jest.setTimeout(120_000);

const PROXY = 'http://proxy.testlab.local:80';
const DIGEST = `quay.io/openshift-release-dev/ocp-release@sha256:${'0'.repeat(64)}`;

describe('noProxy', () => {
  const complete = (noProxy, options = {}) =>
    preflight({
      ...options,
      request: {
        proxy: { httpProxy: PROXY, httpsProxy: PROXY, noProxy },
        ...options.request,
      },
    });
  const listOf = (...args) =>
    complete(...args).spec.configuration.proxy.noProxy;

  it("completes a list that lacks the cluster's own names, and says what it added and why", () => {
    const { spec, findings, errors } = complete('testlab.local,192.168.0.0/16');
    expect(spec.configuration.proxy).toEqual({
      httpProxy: PROXY,
      httpsProxy: PROXY,
      noProxy:
        'testlab.local,192.168.0.0/16,172.31.0.0/16,api.shop.apps.hub.example.com,.apps.shop.apps.hub.example.com',
    });
    expect(findings).toContainEqual(
      finding(
        'info',
        'proxy.noProxy',
        /172.31.0.0\/16 \(.*pods' traffic.*api.shop.*\.apps.shop.*console/,
      ),
    );
    expect(errors).toEqual([]);
  });

  it('adds no name that the list covers, but the exact service network also under a wider one', () => {
    expect(listOf('example.com,172.16.0.0/12')).toBe(
      'example.com,172.16.0.0/12,172.31.0.0/16',
    );
  });

  it("adds the networks that were asked for, and a set's own names", () => {
    const request = { network: { serviceCidr: '172.29.0.0/16,fd02::/112' } };
    expect(listOf('', { request, profile: { platform: 'Agent' } })).toBe(
      '172.29.0.0/16,fd02::/112,api.one.example.com,nodes.example.org,.apps.one.example.com',
    );
  });

  it('adds nothing a second time', () => {
    const once = listOf('testlab.local');
    expect(listOf(once)).toBe(once);
    expect(complete(once).findings).not.toContainEqual(
      expect.objectContaining({ severity: 'info' }),
    );
  });

  it('leaves the list alone when it is *, or the profile says so', () => {
    expect(listOf('*')).toBe('*');
    expect(listOf('a.example', { profile: { completeNoProxy: false } })).toBe(
      'a.example',
    );
  });

  it("does not take the hub's domain for that of external infrastructure", () => {
    const { spec, findings } = complete('', external);
    expect(spec.configuration.proxy.noProxy).toBe('172.31.0.0/16');
    expect(findings).toContainEqual(
      finding('warning', 'proxy', /\*.apps domain/),
    );
  });

  it("says so when the hub's domain cannot be read", () => {
    const { findings } = complete('', { hub: { appsDomain: undefined } });
    expect(findings).toContainEqual(
      finding('warning', 'proxy', /\*.apps domain/),
    );
  });
});

describe('placement', () => {
  const arm = {
    key: 'kubernetes.io/arch',
    value: 'arm64',
    effect: 'NoSchedule',
  };
  const on = (hubNodes, options = {}) =>
    preflight({
      profile: { platform: 'AWS' },
      hub: { nodes: hubNodes },
      ...options,
    });

  it('tolerates a taint that every node has', () => {
    const { spec, findings } = on(nodes({ arch: 'arm64', taints: [arm] }));
    expect(spec.tolerations).toEqual([{ ...arm, operator: 'Equal' }]);
    expect(findings).toEqual([
      finding('info', 'profile', /kubernetes.io\/arch=arm64:NoSchedule/),
    ]);
  });

  it("does so whatever the masters have, and keeps the profile's tolerations", () => {
    const master = node({
      taints: [{ key: 'node-role.kubernetes.io/master', effect: 'NoSchedule' }],
    });
    const own = { key: 'spot', operator: 'Exists' };
    const { spec } = on(
      [master, ...nodes({ taints: [arm] })],
      patched({ tolerations: [own] }),
    );
    expect(spec.tolerations).toEqual([own, { ...arm, operator: 'Equal' }]);
  });

  it.each([
    ['one node is free of it', [node(), ...nodes({ taints: [arm] })]],
    [
      'it is only a preference',
      nodes({ taints: [{ ...arm, effect: 'PreferNoSchedule' }] }),
    ],
    [
      'HyperShift tolerates it',
      nodes({
        taints: [
          {
            key: 'hypershift.openshift.io/control-plane',
            value: 'true',
            effect: 'NoSchedule',
          },
        ],
      }),
    ],
    [
      "it keeps the hub's masters",
      nodes({
        taints: [
          {
            key: 'node-role.kubernetes.io/control-plane',
            effect: 'NoSchedule',
          },
        ],
      }),
    ],
  ])('adds no toleration when %s', (_, hubNodes) => {
    expect(on(hubNodes).spec.tolerations).toBeUndefined();
  });

  it('keeps a single-arch release off the nodes that cannot run it', () => {
    const mixed = [
      node({ arch: 'arm64' }),
      ...nodes({ labels: { 'kubernetes.io/arch': 'amd64' } }),
    ];
    const { spec, findings } = on(mixed, { request: { version: '4.19' } });
    expect(spec.nodeSelector).toEqual({ 'kubernetes.io/arch': 'amd64' });
    expect(findings).toEqual([
      finding('info', 'version', /kept on its amd64 nodes/),
    ]);
    expect(on(mixed).spec.nodeSelector).toBeUndefined();
  });
});

describe('the pull secret', () => {
  const theirs = (...keys) => ({
    pullSecret: {
      auths: Object.fromEntries(
        keys.map(key => [key, { auth: btoa('a:theirs') }]),
      ),
    },
  });
  const authsOf = ({ part }) =>
    JSON.parse(atob(part('shop-pull-secret').data['.dockerconfigjson'])).auths;

  it("merges the request's credentials into a copy, and the profile's win under any spelling", () => {
    const result = preflight({
      request: theirs(
        'https://Quay.io/v1/',
        'quay.io/openshift-release-dev',
        'quay.io/team',
        'registry.example.com',
      ),
    });
    expect(authsOf(result)).toEqual({
      'quay.io': { auth: btoa('a:profiles') },
      'quay.io/team': { auth: btoa('a:theirs') },
      'registry.example.com': { auth: btoa('a:theirs') },
    });
    expect(result.findings).toEqual([
      finding(
        'info',
        'pullSecret',
        /For quay.io, quay.io\/openshift-release-dev,/,
      ),
    ]);
  });

  it('writes a user name and password in the form that nodes read', () => {
    const pullSecret = {
      auths: { 'quay.io': { username: 'a', password: 'b' } },
    };
    expect(
      authsOf(
        preflight({
          request: { pullSecret },
          profile: { pullSecret: undefined },
        }),
      )['quay.io'].auth,
    ).toBe(btoa('a:b'));
  });

  it.each([
    { auth: 'hunter2!' },
    { auth: btoa('hunter2') },
    { auth: `${btoa('a:hunter2')} ` },
    { auth: btoa('a:hunter2??>').replace('+', '-') },
    { auth: btoa('a:hunter2'), email: 5 },
    { password: 'hunter2' },
  ])('lets no entry such as %j make the whole secret unreadable', entry => {
    const asked = key => ({ pullSecret: { auths: { [key]: entry } } });
    const beside = preflight({ request: asked('a.example') });
    expect(Object.keys(authsOf(beside))).toEqual(['quay.io']);
    expect(beside.findings).toContainEqual(
      finding('warning', 'pullSecret', /a.example .*left out/),
    );
    expect(beside.errors).toEqual([]);

    const needed = [
      preflight({
        request: asked('quay.io'),
        profile: { pullSecret: undefined },
      }),
      preflight({ sharedPullSecret: dockerConfig({ 'quay.io': entry }) }),
    ].map(({ findings }) => findings);
    expect(needed).toEqual([
      [finding('error', 'pullSecret', /quay.io in your pull secret/)],
      [
        finding(
          'error',
          'pullSecret',
          /quay.io in the profile's.*administrator/,
        ),
      ],
    ]);
    expect(JSON.stringify([beside.findings, needed])).not.toMatch(
      /hunter2|aHVudGVy/,
    );
  });

  it.each([
    btoa('a:bc'),
    btoa('a:bc').replaceAll('=', ''),
    `${btoa('a:b')}\n${btoa('cde')}`,
  ])('keeps the auth %j, which Go reads', auth => {
    const pullSecret = { auths: { 'a.example': { auth } } };
    expect(authsOf(preflight({ request: { pullSecret } }))).toMatchObject(
      pullSecret.auths,
    );
  });

  it.each([
    [
      "a request's that lacks the registry",
      { request: theirs('registry.example.com') },
      'warning',
      /Your pull secret has no entry for quay.io/,
    ],
    [
      "a profile's that lacks it",
      {
        sharedPullSecret: dockerConfig({
          'quay.io.example.com': { auth: btoa('a:x') },
        }),
      },
      'warning',
      /no entry for quay.io,/,
    ],
    [
      'a missing one',
      { sharedPullSecret: null },
      'error',
      /clusters\/shared on hub main, does not exist/,
    ],
    [
      'one with an entry that has no login',
      { sharedPullSecret: dockerConfig({ 'mirror.example.com': {} }) },
      'error',
      /Entry 1 under "auths" has no "auth" value/,
    ],
    [
      'a malformed one',
      { sharedPullSecret: { config: 'e30=' } },
      'error',
      /key .dockerconfigjson/,
    ],
    [
      'none at all',
      { profile: { pullSecret: undefined } },
      'error',
      /request needs one/,
    ],
    [
      'an unreadable one that must be merged',
      { sharedPullSecret: undefined, request: theirs('quay.io') },
      'error',
      /has to be copied/,
    ],
    [
      'an unreadable one in another namespace',
      {
        sharedPullSecret: undefined,
        profile: { pullSecret: { name: 'a', namespace: 'b' } },
      },
      'error',
      /has to be copied/,
    ],
  ])('reports %s', (_, options, severity, message) => {
    expect(preflight(options).findings).toEqual([
      finding(severity, 'pullSecret', message),
    ]);
  });

  it('refers to one that it may not read, with a warning', () => {
    const { spec, part, findings } = preflight({ sharedPullSecret: undefined });
    expect(spec.pullSecret).toEqual({ name: 'shared' });
    expect(part('shop-pull-secret')).toBeUndefined();
    expect(findings).toEqual([finding('warning', 'pullSecret', /unchecked/)]);
  });
});

describe('profiles', () => {
  it('refuses and leaves out a field that the profile does not allow, unless it repeats the default', () => {
    const { findings, pool, spec } = preflight({
      profile: { allowedFields: ['memory'] },
      request: {
        arch: 'x86_64',
        workers: 5,
        memory: '6GB',
        proxy: { httpProxy: PROXY },
      },
    });
    expect(findings).toEqual(
      ['workers', 'proxy'].map(field =>
        finding('error', field, /It allows: memory/),
      ),
    );
    expect(pool).toMatchObject({
      replicas: 2,
      platform: { kubevirt: { compute: { memory: '6Gi' } } },
    });
    expect(spec.configuration.proxy).toBeUndefined();
  });

  it('lays a request over the defaults field by field, and over the patch', () => {
    const { spec } = preflight({
      ...patched(
        {
          fips: true,
          networking: {
            clusterNetwork: [{ cidr: '10.200.0.0/14', hostPrefix: 24 }],
          },
          kubeAPIServerDNSName: 'k.{{ cluster.name }}.example',
        },
        { defaults: { proxy: { httpProxy: PROXY, httpsProxy: PROXY } } },
      ),
      request: {
        proxy: { httpsProxy: 'other.example:80' },
        network: { clusterCidr: '10.204.0.0/14' },
      },
    });
    expect(spec).toMatchObject({
      fips: true,
      kubeAPIServerDNSName: 'k.shop.example',
      networking: {
        clusterNetwork: [{ cidr: '10.204.0.0/14', hostPrefix: 24 }],
      },
      configuration: {
        proxy: { httpProxy: PROXY, httpsProxy: 'http://other.example:80' },
      },
    });
  });

  it('sets a disconnected cluster up with its mirrors, and looks for their credentials', () => {
    const mirrors = [
      {
        source: DIGEST.split('@')[0],
        mirrors: ['mirror.example.com:5000/ocp'],
      },
    ];
    const profile = {
      versions: [{ image: DIGEST, version: '4.20.8', architectures: 'amd64' }],
      disconnected: { mirrors, trustBundle: CA },
    };
    const { spec, part, findings } = preflight({ profile });
    expect(spec).toMatchObject({
      release: { image: DIGEST },
      imageContentSources: mirrors,
      olmCatalogPlacement: 'guest',
      configuration: { operatorhub: { disableAllDefaultSources: true } },
    });
    expect(part(spec.additionalTrustBundle.name).data).toEqual({
      'ca-bundle.crt': CA,
    });
    expect(findings).toEqual([
      finding('warning', 'pullSecret', /no entry for mirror.example.com:5000/),
    ]);
    expect(
      preflight({
        profile,
        sharedPullSecret: dockerConfig({
          'mirror.example.com:5000': { auth: btoa('a:x') },
        }),
      }).findings,
    ).toEqual([]);
  });

  it('gives the workers the labels that the default node selector asks for', () => {
    const { pool } = preflight({
      profile: {
        bootstrap: { defaultNodeSelector: 'type=user-node,region=' },
        patch: { nodePool: { spec: { nodeLabels: { team: 'a' } } } },
      },
    });
    expect(pool.nodeLabels).toEqual({
      team: 'a',
      type: 'user-node',
      region: '',
    });
    expect(preflight().pool.nodeLabels).toBeUndefined();
  });

  it('gives every pool a finite drain timeout', () => {
    expect(
      Object.keys(PLATFORMS).map(
        platform => preflight({ profile: { platform } }).pool.nodeDrainTimeout,
      ),
    ).toEqual(Array(5).fill('600s'));
  });

  it("makes the Agent provider's Role only for an operator that does not", () => {
    const shared = supportedVersions =>
      preflight({ profile: { platform: 'Agent' }, hub: { supportedVersions } })
        .plan.shared;
    expect(shared(['4.22', '4.20'])).toMatchObject([
      {
        kind: 'Role',
        metadata: { name: 'capi-provider-role', namespace: 'agents' },
      },
    ]);
    expect(shared(['5.0', '4.20'])).toEqual([]);
  });

  it.each([
    ['AWS', {}, 'm5.large', '8Gi'],
    ['AWS', { arch: 'arm64' }, 'm6g.large', '8Gi'],
    ['AWS', { cores: 3, memory: '6Gi' }, 'm5.xlarge', '16Gi'],
    ['Azure', { arch: 'arm64', memory: '17Gi' }, 'Standard_D8ps_v5', '32Gi'],
  ])(
    'on %s, gives %j the type %s and counts its size',
    (platform, request, type, memory) => {
      const { pool, plan } = preflight({ profile: { platform }, request });
      expect([
        pool.platform.aws?.instanceType ?? pool.platform.azure.vmSize,
        plan.memory,
      ]).toEqual([type, memory]);
    },
  );

  it('says so when a worker gets more than was asked for', () => {
    const findingsFor = memory =>
      preflight({ profile: { platform: 'AWS' }, request: { cores: 2, memory } })
        .findings;
    expect(findingsFor('8Gi')).toEqual([]);
    expect(findingsFor('6Gi')).toEqual([
      finding('info', 'memory', /m5.large \(2 cores, 8Gi\).*quota/),
    ]);
  });

  it.each([
    [{}, 'arch', /None of the profile's instance types is amd64/],
    [{ arch: 'arm64', cores: 3 }, 'cores', /c7gn.large \(2 cores, 4Gi\)/],
  ])('refuses %j when no instance type fits', (request, field, message) => {
    const platformSettings = {
      instanceTypes: [{ name: 'c7gn.large', cores: 2, memory: '4GB' }],
    };
    expect(
      preflight({ profile: { platform: 'AWS', platformSettings }, request })
        .findings,
    ).toEqual([finding('error', field, message)]);
  });
});

it('records the accepted request with its defaults and without its secrets', () => {
  const { plan, part } = preflight({
    profile: { limits: { lifetime: '2 days' } },
    request: {
      version: 'stable-4.20',
      sshKey: `${SSH_KEY}\r\n`,
      pullSecret: { auths: { 'quay.io': { auth: 'hunter2' } } },
      proxy: { httpsProxy: 'me:hunter2@proxy.example', trustedCA: CA },
    },
  });
  expect(plan.accepted).toEqual({
    name: 'shop',
    owner: 'group:default/team-a',
    profile: 'dev',
    version: '4.20.8',
    arch: 'amd64',
    workers: 2,
    cores: 2,
    memory: '8Gi',
    lifetime: '2d',
    sshKey: SSH_KEY,
    proxy: { httpsProxy: 'http://***@proxy.example' },
  });
  expect(plan.lifetime).toBe(172_800_000);
  expect(atob(part('shop-ssh-key').data['id_rsa.pub'])).toBe(SSH_KEY);
  expect(part('shop-proxy-ca')).toMatchObject({
    kind: 'ConfigMap',
    data: { 'ca-bundle.crt': CA },
  });
});

it('tells a request with no usable name or version of its other faults, and gives it no plan', () => {
  const { errors, isWhole } = preflight({
    request: {
      name: 'a_b',
      version: '4.7',
      network: { serviceCidr: '10.132.0.0/16' },
    },
    hub: { storageClasses: [] },
  });
  expect(errors.map(({ field }) => field)).toEqual([
    'name',
    'version',
    'network.serviceCidr',
    'profile',
  ]);
  expect(isWhole).toBe(false);
});

it('renders a whole etcd block, the four services and disjoint networks for every request that it accepts', async () => {
  const v4 = fc
    .tuple(
      fc.constantFrom(10, 100, 172),
      fc.constantFrom(0, 20, 28, 31, 64, 128, 132, 133, 136),
      fc.integer({ min: 12, max: 24 }),
    )
    .map(
      ([a, b, prefix]) =>
        `${a}.${prefix < 16 ? (b >> (16 - prefix)) << (16 - prefix) : b}.0.0/${prefix}`,
    );
  const v6 = fc
    .tuple(fc.nat(3), fc.constantFrom(48, 56, 112))
    .map(([n, prefix]) => `fd0${n}::/${prefix}`);
  const network = fc.oneof(
    ...[v4, v4, v6, fc.tuple(v4, v6)].map(cidrs =>
      fc.record({
        clusterCidr: fc.option(cidrs, { freq: 3 }),
        serviceCidr: fc.option(cidrs, { freq: 3 }),
      }),
    ),
  );
  const request = fc.record(
    {
      version: fc.constantFrom('4.19', 'latest'),
      workers: fc.integer({ min: 1, max: 3 }),
      network,
      proxy: fc.record({
        httpsProxy: fc.constant(PROXY),
        noProxy: fc.subarray(['example.com', '.lab', '10.0.0.0/8']),
      }),
    },
    { requiredKeys: ['network'] },
  );
  // Node's own arithmetic, so that the check does not judge itself.
  const contains = (outer, inner) => {
    const [[base, prefix], [address]] = [outer.split('/'), inner.split('/')];
    const list = new BlockList();
    list.addSubnet(base, Number(prefix), isIPv6(base) ? 'ipv6' : 'ipv4');
    return list.check(address, isIPv6(address) ? 'ipv6' : 'ipv4');
  };

  await fc.assert(
    fc.property(
      fc.constantFrom(...Object.keys(PLATFORMS)),
      request,
      (platform, typed) => {
        const { errors, spec } = preflight({
          profile: { platform },
          request: typed,
        });
        fc.pre(errors.length === 0);
        const {
          clusterNetwork,
          serviceNetwork,
          machineNetwork = [],
        } = spec.networking;
        const all = [
          ...clusterNetwork,
          ...serviceNetwork,
          ...machineNetwork,
        ].map(({ cidr }) => cidr);
        expect(
          all.filter((one, i) =>
            all.some((other, j) => i !== j && contains(one, other)),
          ),
        ).toEqual([]);
        expect(spec.etcd).toEqual({
          managementType: 'Managed',
          managed: {
            storage: {
              type: 'PersistentVolume',
              persistentVolume: { size: '8Gi' },
            },
          },
        });
        expect(spec.services.map(({ service }) => service)).toEqual(
          expect.arrayContaining([
            'APIServer',
            'OAuthServer',
            'Konnectivity',
            'Ignition',
          ]),
        );
      },
    ),
    { seed: 20_263, numRuns: 150 },
  );
});
