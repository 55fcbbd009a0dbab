import * as fc from 'fast-check';
import { CA, SHORT_CA } from '../preflight/__testUtils__/certificates';
import {
  dockerConfig,
  profileConfig,
  SSH_KEY,
} from '../preflight/__testUtils__/preflight';
import { livingCluster, login } from './__testUtils__/livingCluster';

jest.setTimeout(120_000);

const PROXY = 'http://proxy.example.com:3128';
const WITH_LOGIN = 'http://jane:hunter2@proxy.example.com:3128';
const OWN = { auths: { 'registry.example.com': login('own') } };
const GPU = {
  name: 'gpu',
  cores: 4,
  nodeLabels: { gpu: 'true' },
  taints: ['gpu=true:NoSchedule'],
};
const deadline = seconds => ({
  pluginConfig: {
    RunOnceDuration: {
      configuration: { activeDeadlineSecondsOverride: seconds },
    },
  },
});
const provider = name => ({
  identityProviders: [
    { name, type: 'HTPasswd', htpasswd: { fileData: { name: 'users' } } },
  ],
});
const mirrored = (mirror, trustBundle) => ({
  versions: [
    {
      image: `quay.io/release@sha256:${'a'.repeat(64)}`,
      version: '4.20.8',
      architectures: ['amd64'],
    },
  ],
  disconnected: {
    mirrors: [{ source: 'quay.io/release', mirrors: [mirror] }],
    trustBundle,
  },
});
const settingsOf = ({ changes }) =>
  Object.fromEntries(
    changes.map(({ setting, replacesWorkers }) => [setting, replacesWorkers]),
  );

describe('a sync', () => {
  it.each([
    [
      'proxy',
      true,
      { defaults: { proxy: { httpsProxy: PROXY, trustedCA: CA } } },
      { defaults: { proxy: { httpsProxy: PROXY, trustedCA: SHORT_CA } } },
    ],
    [
      'proxy',
      true,
      { defaults: { proxy: { httpsProxy: WITH_LOGIN } } },
      { defaults: { proxy: { httpsProxy: WITH_LOGIN.replace('2@', '3@') } } },
    ],
    [
      'proxy',
      true,
      { defaults: { proxy: { httpsProxy: PROXY, trustedCA: CA } } },
      {},
    ],
    ['sshKey', true, { defaults: { sshKey: SSH_KEY } }, {}],
    [
      'mirrors',
      true,
      mirrored('a.example.com/release'),
      mirrored('b.example.com/release'),
    ],
    [
      'trustBundle',
      true,
      mirrored('a.example.com/release', CA),
      mirrored('a.example.com/release', SHORT_CA),
    ],
    [
      'admission',
      false,
      { admission: { ...deadline(60), technologyPreview: true } },
      { admission: { ...deadline(90), technologyPreview: true } },
    ],
    ['bootstrap', false, {}, { bootstrap: { namespaces: [{ name: 'apps' }] } }],
    [
      'identityProviders',
      false,
      { access: provider('old') },
      { access: provider('new') },
    ],
    [
      'labels',
      false,
      { labels: { tier: 'a', old: 'yes' } },
      { labels: { tier: 'b' } },
    ],
    [
      'nodeLabels',
      false,
      {},
      { patch: { nodePool: { spec: { nodeLabels: { tier: 'a' } } } } },
    ],
    [
      'patch',
      false,
      {
        patch: {
          hostedCluster: { spec: { autoscaling: { maxNodesTotal: 9 } } },
        },
      },
      {},
    ],
    [
      'platformSettings',
      true,
      {},
      { platformSettings: { rootVolumeSize: '64Gi' } },
    ],
  ])(
    'follows the profile in %s, and then plans nothing',
    (setting, replacesWorkers, before, after) => {
      const cluster = livingCluster({ profile: before });
      const fresh = livingCluster({ profile: after });
      cluster.profile = after;

      expect(cluster.outOfDateIn()).toEqual([setting]);
      const plan = cluster.sync();

      expect(settingsOf(plan)).toEqual({ [setting]: replacesWorkers });
      expect(JSON.stringify([plan.changes, plan.applied])).not.toMatch(
        /hunter|BEGIN/,
      );
      const comparable = ({ hostedCluster: { metadata, spec }, pools }) =>
        JSON.parse(
          JSON.stringify([metadata.labels, spec, pools], (_, value) =>
            JSON.stringify(value) === '{}' ? undefined : value,
          ).replace(/-[0-9a-f]{10}"/g, '"'),
        );
      expect(comparable(cluster)).toEqual(comparable(fresh));
      expect([cluster.outOfDateIn(), cluster.sync().changes]).toEqual([[], []]);
    },
  );

  it("rotates the pull secret under a new name, and keeps the owner's and the hub's own entries", () => {
    const cluster = livingCluster({ request: { pullSecret: OWN } });
    const [secret] = cluster.parts;
    secret.data = dockerConfig({
      ...cluster.shared,
      ...OWN.auths,
      'hub.example.com': login('by-hand'),
    });
    cluster.shared = {
      'quay.io': login('second'),
      'new.example.com': login('new'),
    };
    expect(settingsOf(cluster.sync())).toEqual({ pullSecret: true });
    cluster.shared = { 'quay.io': login('third') };

    cluster.sync();

    expect(cluster.hostedCluster.spec.pullSecret.name).toMatch(
      /^shop-pull-secret-[0-9a-f]{10}$/,
    );
    expect(cluster.passwords()).toEqual({
      'quay.io': 'third',
      'registry.example.com': 'own',
      'hub.example.com': 'by-hand',
    });
  });

  it("keeps the owner's login for a registry that the profile gains and loses", () => {
    const cluster = livingCluster({ request: { pullSecret: OWN } });
    const { shared } = cluster;
    const before = cluster.passwords();

    for (const key of [
      'registry.example.com',
      'https://registry.example.com',
    ]) {
      for (const more of [{ [key]: login('shared') }, {}]) {
        cluster.shared = { ...shared, ...more };
        cluster.sync();
        expect(cluster.passwords()).toEqual(before);
        expect(cluster.outOfDateIn()).toEqual([]);
      }
    }
  });

  it("gives the profile's login for a registry once the owner has removed theirs", () => {
    const cluster = livingCluster({ request: { pullSecret: OWN } });
    cluster.shared['registry.example.com'] = login('shared');
    cluster.sync();

    cluster.change({ pullSecret: null });
    expect(cluster.outOfDateIn()).toEqual(['pullSecret']);
    cluster.sync();

    expect(cluster.passwords()['registry.example.com']).toBe('shared');
  });

  it("warns when the profile's login for the release takes the place of the owner's", () => {
    const cluster = livingCluster({ request: { pullSecret: OWN } });
    cluster.shared = { 'other.example.com': login('other') };
    cluster.sync();
    cluster.change({ pullSecret: { auths: { 'quay.io': login('own') } } });
    cluster.shared = { 'quay.io': login('shared') };

    expect(cluster.sync().findings).toContainEqual({
      severity: 'warning',
      field: 'pullSecret',
      message: expect.stringMatching(/quay\.io.*Yours are deleted/),
    });
    expect(cluster.passwords()).toEqual({ 'quay.io': 'shared' });
  });

  it('gives a new name also to a pull secret that was rotated in place, which reached no worker', () => {
    const cluster = livingCluster();
    cluster.shared = { 'quay.io': login('second') };
    cluster.parts[0].data = dockerConfig(cluster.shared);

    expect(cluster.sync().parts).toHaveLength(1);
  });

  it('mends a damaged pull secret only when that setting is named', () => {
    const cluster = livingCluster();
    cluster.parts[0].data = {};

    expect(cluster.sync().changes).toEqual([]);
    cluster.sync(['pullSecret']);
    expect(cluster.passwords()).toEqual({ 'quay.io': 'first' });
  });

  it('turns the previews on only together with a change of the plugins', () => {
    const cluster = livingCluster({ profile: { admission: deadline(60) } });
    const featureSet = () =>
      cluster.hostedCluster.spec.configuration.featureGate?.featureSet;
    cluster.profile = {
      admission: { ...deadline(60), technologyPreview: true },
    };
    expect([cluster.outOfDateIn(), cluster.sync().changes]).toEqual([[], []]);

    cluster.profile = {
      admission: { ...deadline(90), technologyPreview: true },
    };

    expect(cluster.sync().changes[0].detail).toContain('cannot be undone');
    expect(featureSet()).toBe('TechPreviewNoUpgrade');
  });

  it("keeps the owner's choices, and what others have written", () => {
    const cluster = livingCluster({
      request: {
        cores: 4,
        sshKey: SSH_KEY,
        labels: 'team=web',
        proxy: { httpsProxy: WITH_LOGIN },
      },
      profile: { labels: { tier: 'a' } },
    });
    cluster.patch({
      metadata: { labels: { theirs: 'yes' } },
      spec: { channel: 'stable' },
    });
    const { spec } = cluster.hostedCluster;
    cluster.profile = {
      defaults: {
        cores: 8,
        sshKey: `${SSH_KEY}2`,
        proxy: { httpsProxy: PROXY },
      },
    };

    expect(settingsOf(cluster.sync())).toEqual({ labels: false });
    expect(cluster.hostedCluster.metadata.labels).toEqual({
      team: 'web',
      theirs: 'yes',
    });
    expect(cluster.hostedCluster.spec).toEqual(spec);
  });

  it('lists what a living cluster cannot take, which does not keep it out of date', () => {
    const cluster = livingCluster({
      request: { pools: { big: { type: 'gpu' } } },
      profile: { poolTypes: [GPU], availability: 'SingleReplica' },
    });
    cluster.profile = {
      availability: 'HighlyAvailable',
      patch: { hostedCluster: { spec: { fips: true } } },
    };

    const { changes, unchangeable } = cluster.sync();

    expect([changes, cluster.outOfDateIn()]).toEqual([[], []]);
    expect(unchangeable.map(({ setting }) => setting).sort()).toEqual([
      'availability',
      'fips',
      'pools.big',
    ]);
  });

  it('knows an infrastructure set by what it is, whatever it is called now', () => {
    const [own] = profileConfig({ platform: 'AWS' }).infrastructure;
    const other = {
      ...own,
      infraID: 'other',
      baseDomain: 'other.example.com',
      subnetID: 'subnet-other',
    };
    const cluster = livingCluster({ profile: { platform: 'AWS' } });
    const renamed = { ...own, name: 'renamed', baseDomainPrefix: own.name };

    for (const infrastructure of [[other], [other, renamed]]) {
      cluster.profile = { platform: 'AWS', infrastructure };
      expect([cluster.outOfDateIn(), cluster.sync().changes]).toEqual([[], []]);
    }
    cluster.change({ pools: { more: { workers: 1 } } });
    expect(JSON.stringify(cluster.pools)).not.toContain('subnet-other');

    cluster.profile.infrastructure[1].instanceProfile = 'newer';
    expect(cluster.outOfDateIn()).toContain('platformSettings');
  });

  it('does not put back what was taken out on the hub before the first record', () => {
    const cluster = livingCluster();
    const [{ spec }] = cluster.pools;
    delete spec.nodeDrainTimeout;
    delete spec.platform.kubevirt.attachDefaultNetwork;
    delete spec.platform.kubevirt.networkInterfaceMultiqueue;
    cluster.recordAfresh();

    expect([cluster.outOfDateIn(), cluster.sync().changes]).toEqual([[], []]);
  });

  it.each(['KubeVirt', 'AWS', 'Agent'])(
    'finds a %s cluster without a record up to date, until its profile changes',
    platform => {
      const profile = {
        platform,
        labels: { tier: 'a' },
        bootstrap: { namespaces: [{ name: 'apps' }] },
      };
      const cluster = livingCluster({
        request: {
          pullSecret: OWN,
          sshKey: SSH_KEY,
          proxy: { httpsProxy: WITH_LOGIN, trustedCA: CA },
        },
        profile,
      });
      cluster.annotate({ applied: null });
      expect(cluster.plan(undefined, true)).toMatchObject({
        changes: [],
        unchangeable: [],
      });
      cluster.shared = { 'quay.io': login('second') };
      cluster.profile = { ...profile, bootstrap: undefined };

      cluster.recordAfresh();

      expect(cluster.outOfDateIn()).toEqual(['bootstrap', 'pullSecret']);
      expect(settingsOf(cluster.sync())).toEqual({
        pullSecret: true,
        bootstrap: false,
      });
      expect(cluster.passwords()).toEqual({
        'quay.io': 'second',
        'registry.example.com': 'own',
      });
    },
  );
});

describe('a cluster that was made on the hub', () => {
  function adopted(pullSecret) {
    const cluster = livingCluster({ request: { pullSecret } });
    cluster.annotate({ id: null, request: null, applied: null });
    return cluster;
  }

  it("keeps its own login for a registry of the profile's", () => {
    const cluster = adopted(OWN);
    cluster.shared = {
      'quay.io': login('second'),
      'registry.example.com': login('profile'),
    };
    cluster.recordAfresh();

    const { findings } = cluster.sync();

    expect(cluster.passwords()).toEqual({
      'quay.io': 'second',
      'registry.example.com': 'own',
    });
    expect(findings).toContainEqual(
      expect.objectContaining({
        severity: 'warning',
        message: expect.stringMatching(/quay.io.*Yours are deleted/),
      }),
    );
  });

  it("has no login from a registry's name on record", () => {
    const cluster = adopted(OWN);
    const { data } = cluster.parts.find(part => part.data['.dockerconfigjson']);
    data['.dockerconfigjson'] = btoa(
      atob(data['.dockerconfigjson']).replace(
        'registry.',
        'bob:hunter2@registry.',
      ),
    );
    cluster.shared = { 'quay.io': login('second') };
    const recorded = () =>
      JSON.stringify(cluster.hostedCluster.metadata.annotations);

    for (const step of [cluster.recordAfresh, cluster.sync]) {
      step();
      expect(recorded()).toContain('***@registry.example.com');
      expect(recorded()).not.toContain('hunter2');
    }
  });

  it('is not resized when no pool is its first', () => {
    const cluster = adopted();
    const [pool] = cluster.pools;
    cluster.pools = ['a', 'b'].map(name => ({ ...pool, metadata: { name } }));

    expect(cluster.plan({ cores: 4 }).findings).toContainEqual(
      expect.objectContaining({ severity: 'error', field: 'cores' }),
    );
  });
});

describe('a change', () => {
  it.each([true, false])(
    'adds a label beside one that the profile has taken over (synced: %s)',
    synced => {
      const cluster = livingCluster({ request: { labels: 'tier=mine' } });
      cluster.profile = { labels: { tier: 'a' } };
      if (synced) {
        cluster.sync();
      }

      const { applied } = cluster.change({ labels: 'team=web' });
      cluster.sync();

      expect(applied.choices.labels).toEqual({ team: 'web' });
      expect(cluster.hostedCluster.metadata.labels).toEqual({
        team: 'web',
        tier: 'a',
      });
    },
  );

  it("brings along none of the profile's other changes", () => {
    const cluster = livingCluster();
    cluster.shared = { 'quay.io': login('second') };
    cluster.profile = { labels: { tier: 'a' } };

    expect(
      settingsOf(cluster.change({ pullSecret: OWN, labels: 'team=web' })),
    ).toEqual({ pullSecret: true, labels: false });

    expect(cluster.passwords()).toEqual({
      'quay.io': 'first',
      'registry.example.com': 'own',
    });
    expect(cluster.hostedCluster.metadata.labels).toEqual({ team: 'web' });
    expect(cluster.outOfDateIn()).toEqual(['labels', 'pullSecret']);
  });

  it('keeps the keys of a proxy that it does not name, and a login that comes back masked', () => {
    const cluster = livingCluster({
      request: { proxy: { httpsProxy: WITH_LOGIN, trustedCA: CA } },
    });

    cluster.change({
      proxy: {
        httpsProxy: 'http://***@proxy.example.com:3128',
        noProxy: 'example.org',
      },
    });

    expect(cluster.hostedCluster.spec.configuration.proxy).toEqual({
      httpsProxy: WITH_LOGIN,
      noProxy: expect.stringMatching(/^example.org,172.31.0.0\/16,/),
      trustedCA: { name: 'shop-proxy-ca' },
    });
  });

  it("syncs an earlier release's proxy away only if that release set it", () => {
    const proxy = { httpsProxy: PROXY };
    const ofProfile = livingCluster({ profile: { defaults: { proxy } } });
    const ofHub = livingCluster();
    ofHub.patch({ spec: { configuration: { proxy } } });

    for (const cluster of [ofProfile, ofHub]) {
      cluster.profile = { allowedFields: 'workers' };
      cluster.recordAfresh();
    }

    expect(ofProfile.outOfDateIn()).toEqual(['proxy']);
    expect(ofHub.outOfDateIn()).toEqual([]);
    ofHub.sync();
    expect(ofHub.hostedCluster.spec.configuration.proxy).toEqual(proxy);
  });

  it.each([
    [{ sshKey: SSH_KEY }, { sshKey: null }],
    [{ pullSecret: OWN }, { pullSecret: null }],
    [{ proxy: { httpsProxy: PROXY } }, { proxy: null }],
    [{ admission: deadline(60) }, { admission: null }],
    [{ labels: 'team=web' }, { labels: 'team-' }],
  ])(
    'lets an owner take back %j, although the profile no longer allows it',
    (request, change) => {
      const cluster = livingCluster({ request });
      cluster.profile = { allowedFields: 'workers' };

      expect(cluster.change(change).changes).toContainEqual(
        expect.objectContaining({ setting: Object.keys(change)[0] }),
      );
    },
  );

  it('keeps an owner from removing a proxy that was set on the hub, where the profile allows none', () => {
    const cluster = livingCluster({ profile: { allowedFields: 'workers' } });
    cluster.patch({
      spec: { configuration: { proxy: { httpsProxy: PROXY } } },
    });

    expect(cluster.plan({ proxy: null }).findings).toMatchObject([
      { severity: 'error', field: 'proxy' },
    ]);
  });

  it('completes, and removes, a proxy that was set on the hub', () => {
    const cluster = livingCluster();
    cluster.patch({
      spec: {
        configuration: { proxy: { httpsProxy: PROXY, noProxy: 'example.org' } },
      },
    });

    cluster.recordAfresh();

    expect(cluster.change({ proxy: {} }).findings).toMatchObject([
      { message: expect.stringContaining('Added to noProxy') },
    ]);
    expect(cluster.hostedCluster.spec.configuration.proxy.noProxy).toMatch(
      /^example.org,172.31.0.0\/16,/,
    );

    expect(cluster.outOfDateIn()).toEqual([]);
    expect(cluster.plan({ proxy: { httpProxy: PROXY } }).findings).toEqual([]);

    cluster.change({ proxy: null });
    expect(cluster.hostedCluster.spec.configuration?.proxy).toBeUndefined();
  });

  it.each([
    ['KubeVirt', true, { kubevirt: { compute: { cores: 4 } } }],
    ['AWS', true, { aws: { instanceType: 'm5.xlarge' } }],
    ['Agent', false, {}],
  ])('resizes the workers on %s', (platform, replacesWorkers, expected) => {
    const cluster = livingCluster({ profile: { platform } });

    const plan = cluster.change({ cores: 4 });

    expect([settingsOf(plan).cores, plan.workerSize.cores]).toEqual([
      replacesWorkers,
      4,
    ]);
    expect(cluster.pools[0].spec.platform).toMatchObject(expected);
    expect(cluster.outOfDateIn()).toEqual([]);
  });

  describe('with instance types of its own', () => {
    const offering = (...types) => ({
      platform: 'AWS',
      platformSettings: {
        instanceTypes: types.map(([name, cores, memory]) => ({
          name,
          cores,
          memory,
        })),
      },
    });
    const SMALL = ['m5.large', 2, '8Gi'];
    const typesOf = ({ pools }) =>
      pools.map(({ spec }) => spec.platform.aws.instanceType);
    const errorsOf = ({ findings }) =>
      findings.filter(one => one.severity === 'error').map(one => one.field);

    it('refuses more cores where no type has the memory too', () => {
      const cluster = livingCluster({
        profile: offering(
          SMALL,
          ['r5.2xlarge', 8, '64Gi'],
          ['c5.4xlarge', 16, '32Gi'],
        ),
        request: { cores: 8, memory: '64Gi' },
      });

      expect(errorsOf(cluster.plan({ cores: 16 }))).toEqual(['memory']);
    });

    it("refuses a size that no type of another pool's architecture has", () => {
      const cluster = livingCluster({
        profile: {
          ...offering(SMALL, ['m5.xlarge', 4, '16Gi'], ['m6g.large', 2, '8Gi']),
          poolTypes: [{ name: 'arm', arch: 'arm64' }],
        },
        request: { pools: { arm: { type: 'arm' } } },
      });

      expect(errorsOf(cluster.plan({ cores: 4 }))).toEqual(['pools.arm']);
    });

    it.each([[['m6i.xlarge', 4, '16Gi']], [['t3.medium', 2, '4Gi']]])(
      'keeps its type through a sync when the profile has only %j',
      type => {
        const cluster = livingCluster({
          profile: offering(SMALL),
          request: { pools: { more: {} } },
        });
        cluster.profile = { ...offering(type), labels: { tier: 'a' } };

        expect(settingsOf(cluster.sync())).toEqual({ labels: false });
        expect(typesOf(cluster)).toEqual(['m5.large', 'm5.large']);
        expect(cluster.outOfDateIn()).toEqual([]);
      },
    );

    it('refuses an arm64 pool while the other pools are yet to get a release that has it', () => {
      const cluster = livingCluster({
        profile: {
          ...offering(SMALL, ['m6g.large', 2, '8Gi']),
          poolTypes: [{ name: 'arm', arch: 'arm64' }],
        },
      });
      const change = { pools: { arm: { type: 'arm' } } };
      expect(errorsOf(cluster.plan(change))).toEqual([]);

      cluster.pools[0].spec.release = {
        image: 'quay.io/openshift-release-dev/ocp-release:4.19.20-x86_64',
      };

      expect(errorsOf(cluster.plan(change))).toEqual(['pools.arm']);
    });

    it('lets a type that the profile has dropped block no other pool', () => {
      const [medium, large] = [
        ['m5.xlarge', 4, '16Gi'],
        ['m5.2xlarge', 8, '32Gi'],
      ];
      const poolTypes = [SMALL, large].map(([, cores, memory]) => ({
        name: `with-${cores}`,
        cores,
        memory,
      }));
      const [largeFirst, largeOther] = [
        { cores: 8 },
        { pools: { big: { type: 'with-8' } } },
      ].map(request => {
        const cluster = livingCluster({
          profile: { ...offering(SMALL, medium, large), poolTypes },
          request,
        });
        cluster.profile = { ...offering(SMALL, medium), poolTypes };
        return cluster;
      });
      const adding = pool => errorsOf(largeFirst.plan({ pools: { pool } }));

      expect(adding({ type: 'with-2' })).toEqual([]);
      expect(adding({})).toEqual(['cores']);
      expect(errorsOf(largeOther.plan({ cores: 4 }))).toEqual([]);
    });

    it('counts the size that a newer type gives it', () => {
      const cluster = livingCluster({ profile: offering(SMALL) });
      cluster.profile = offering(['m6i.xlarge', 4, '16Gi']);

      const { workerSize } = cluster.change({ cores: 4 });

      expect(typesOf(cluster)).toEqual(['m6i.xlarge']);
      expect(workerSize).toEqual({ cores: 4, memory: '16Gi' });
    });
  });

  it('loses no part of a bootstrap Secret that is missing', () => {
    const cluster = livingCluster({
      profile: { bootstrap: { namespaces: [{ name: 'apps' }] } },
    });
    cluster.parts = cluster.parts.filter(
      ({ metadata }) => metadata.name !== 'shop-bootstrap',
    );

    const [{ data }] = cluster.change({ admission: deadline(60) }).parts;

    expect(JSON.parse(atob(data['bootstrap.json']))).toMatchObject({
      admission: [{ plugin: 'RunOnceDuration' }],
      namespaces: [{ name: 'apps' }],
    });
  });

  it('plans nothing for the values that the cluster has', () => {
    const values = {
      cores: 4,
      sshKey: SSH_KEY,
      pullSecret: OWN,
      labels: 'team=web',
      proxy: { httpsProxy: WITH_LOGIN, trustedCA: CA },
    };

    expect(livingCluster({ request: values }).plan(values).changes).toEqual([]);
  });

  it.each([
    [
      { allowedFields: 'workers' },
      { sshKey: SSH_KEY },
      'sshKey',
      'does not let you',
    ],
    [
      { labels: { tier: 'a' } },
      { labels: 'tier=b' },
      'labels',
      'Choose another key',
    ],
    [
      { labels: { tier: 'a' } },
      { labels: 'tier-' },
      'labels',
      'Choose another key',
    ],
    [
      { poolTypes: [GPU] },
      { pools: { a: { type: 'tpu' } } },
      'pools.a.type',
      'Its types are: gpu',
    ],
    [
      {},
      { pools: { ['a'.repeat(60)]: {} } },
      `pools.${'a'.repeat(60)}`,
      'at most 58',
    ],
  ])('under %j refuses %j', (profile, change, field, cause) => {
    expect(livingCluster({ profile }).plan(change).findings).toEqual([
      { severity: 'error', field, message: expect.stringContaining(cause) },
    ]);
  });
});

it('plans nothing for a sync straight after a creation, a change or a sync', async () => {
  const some = choices =>
    fc.record(
      Object.fromEntries(
        Object.entries(choices).map(([key, values]) => [
          key,
          fc.constantFrom(...values),
        ]),
      ),
      { requiredKeys: [], noNullPrototype: true },
    );
  const profile = some({
    labels: [{ tier: 'a' }, { tier: 'b', zone: 'x' }],
    drainTimeout: ['5m', '1h'],
    defaults: [
      { sshKey: SSH_KEY },
      { proxy: { httpsProxy: PROXY, trustedCA: CA } },
      { proxy: { httpProxy: WITH_LOGIN, noProxy: 'example.net' } },
    ],
    bootstrap: [
      { namespaces: [{ name: 'apps' }] },
      { defaultNodeSelector: 'role=apps' },
    ],
    access: [provider('one'), provider('two')],
    patch: [
      { nodePool: { spec: { nodeLabels: { a: 'b' } } } },
      {
        hostedCluster: { metadata: { annotations: { 'example.com/a': 'b' } } },
      },
    ],
    poolTypes: [
      [{ name: 'gpu' }],
      [{ ...GPU, patch: { spec: { management: { autoRepair: true } } } }],
    ],
  }).map(keys => ({
    poolTypes: [GPU],
    admission: { technologyPreview: true },
    ...keys,
  }));
  const fields = {
    cores: [2, 4],
    memory: ['8Gi', '16Gi'],
    sshKey: [`${SSH_KEY}2`],
    pullSecret: [OWN],
    labels: ['team=web', 'team=shop,size=s'],
    admission: [deadline(60), deadline(90)],
    proxy: [
      { httpsProxy: PROXY },
      { httpsProxy: WITH_LOGIN, trustedCA: SHORT_CA },
      { noProxy: 'example.org' },
    ],
  };
  const request = some({
    ...fields,
    pools: [{ a: { type: 'gpu' }, b: { workers: '1-3' } }],
  });
  const change = some({
    ...fields,
    sshKey: [SSH_KEY, null],
    pullSecret: [OWN, null],
    admission: [deadline(30), null],
    proxy: [...fields.proxy, null],
    pools: [{ c: { type: 'gpu' } }],
  }).map(keys => ({ labels: 'team-', ...keys }));
  const platform = fc.constantFrom('KubeVirt', 'AWS', 'Azure', 'Agent', 'None');

  await fc.assert(
    fc.property(
      platform,
      profile,
      request,
      change,
      profile,
      fc.boolean(),
      (type, first, asked, changed, second, rotates) => {
        const cluster = livingCluster({
          request: asked,
          profile: { platform: type, ...first },
        });
        const expectUpToDate = () =>
          expect([
            cluster.outOfDateIn(),
            cluster.plan(undefined, true).changes,
          ]).toEqual([[], []]);
        expectUpToDate();

        cluster.change(changed);
        expectUpToDate();

        cluster.profile = { platform: type, ...second };
        cluster.shared = { 'quay.io': login(rotates ? 'second' : 'first') };
        const foreseen = cluster.outOfDateIn();
        expect(Object.keys(settingsOf(cluster.sync())).sort()).toEqual(
          foreseen,
        );
        expectUpToDate();
      },
    ),
    { seed: 20_270_101, numRuns: 80 },
  );
});
