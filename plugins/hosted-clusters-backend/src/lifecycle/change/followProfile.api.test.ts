import { clusterManifests, waitFor } from 'hosted-clusters-sandbox';
import { CALLERS, TEAM_A } from '../../__testUtils__/callers';
import { demoProfiles } from '../../__testUtils__/demoProfiles';
import { SSH_KEY } from '../../__testUtils__/sshKey';
import { failAtWrite } from '../../__testUtils__/failAtWrite';
import { createClock, HOUR, MINUTE } from '../../__testUtils__/startReplica';
import { STALLED, useHub } from '../../__testUtils__/useHub';
import { CLUSTER_UID_LABEL, registrationRef } from '../../argocd/registration';
import { refOf } from '../../kube/KubeClient';
import lastRelease from '../../database/__fixtures__/format-1.json';
import {
  authsOf,
  secretData,
  useSharedPullSecret,
} from './__testUtils__/useSharedPullSecret';

const hub = useHub({
  guests: 'light',
  speed: name => (name.startsWith('slow') ? STALLED : 200),
});
const shared = useSharedPullSecret(hub);

const ADMIN = { as: 'administrator' };
const OWN = { 'registry.example.com': 'own' };
const [dev] = demoProfiles();
const refused = (status, cause) => ({
  status,
  message: expect.stringContaining(cause),
});
const settingsOf = ({ body }) => body.changes.map(({ setting }) => setting);
const listed = async (replica, query) =>
  (await replica.api(`GET /clusters?kind=hosted&${query}`)).body.items.map(
    ({ name }) => name,
  );
const untilOutOfDate = (replica, id, outOfDate) =>
  replica.until(async () =>
    expect((await replica.get(id)).outOfDate).toBe(outOfDate),
  );
const usedWorkers = async replica =>
  (await replica.api('GET /quota?owner=team-a')).body.used.workers;
const machinesOf = async name =>
  (
    await hub.admin.list('cluster.x-k8s.io/v1beta1', 'Machine', {
      namespace: `clusters-${name}`,
    })
  ).map(({ metadata }) => metadata.name);

/** The cluster `resting` as the last release wrote it, awake, and with the Secrets that its sample leaves out. */
async function createAsLastRelease() {
  const [cluster, pool, bootstrap] = [
    'HostedCluster',
    'NodePool',
    'Secret',
  ].map(kind =>
    lastRelease.objects.find(
      object =>
        object.kind === kind && object.metadata.name.startsWith('resting'),
    ),
  );
  const annotations = Object.fromEntries(
    Object.entries(cluster.metadata.annotations).filter(
      ([key]) => !/sleep|expires|protected/.test(key),
    ),
  );
  const { apiVersion, kind, metadata } = await hub.admin.create({
    ...cluster,
    metadata: { name: 'resting', namespace: 'clusters', annotations },
  });
  const ownerReferences = [
    { apiVersion, kind, name: 'resting', uid: metadata.uid },
  ];
  const part = (object, name) =>
    hub.admin.create({
      ...object,
      metadata: { name, namespace: 'clusters', ownerReferences },
    });
  await part(
    { ...bootstrap, data: secretData({ 'quay.io': 'first', ...OWN }) },
    'resting-pull-secret',
  );
  await part(
    { ...bootstrap, data: { key: btoa('k'.repeat(32)) } },
    'resting-etcd-encryption-key',
  );
  await part(bootstrap, 'resting-bootstrap');
  await part({ ...pool, spec: { ...pool.spec, replicas: 1 } }, 'resting');
}

it('rotates the pull secret of clusters of this release and of the last, and leaves no old part', async () => {
  const names = ['fresh', 'resting'];
  const replica = await hub.start();
  await createAsLastRelease();
  await replica.create('fresh', { workers: 1, pullSecret: authsOf(OWN) });
  for (const name of names) {
    await replica.untilPhase(name, 'running');
    await untilOutOfDate(replica, name, false);
  }
  const specs = async () =>
    (await Promise.all(names.map(name => hub.hostedCluster(name)))).map(
      ({ spec }) => spec,
    );
  const before = await specs();

  await shared.rotate('second');

  await replica.until(async () =>
    expect(await listed(replica, 'outOfDate=true')).toEqual(names),
  );
  for (const name of names) {
    expect(
      (await replica.api(`POST /clusters/${name}/sync`, { dryRun: true })).body
        .changes,
    ).toEqual([
      {
        setting: 'pullSecret',
        detail: expect.any(String),
        replacesWorkers: true,
      },
    ]);
    expect(
      await replica.api(`POST /clusters/${name}/sync`, { dryrun: true }),
    ).toMatchObject(refused(400, 'dryRun'));
  }
  expect(await specs()).toEqual(before);

  for (const name of names) {
    const [former] = await machinesOf(name);
    expect(
      settingsOf(await replica.api(`POST /clusters/${name}/sync`)),
    ).toEqual(['pullSecret']);
    expect((await replica.get(name)).outOfDate).toBe(false);
    expect(
      settingsOf(await replica.api(`POST /clusters/${name}/sync`)),
    ).toEqual([]);
    expect(await shared.passwordsOf(name)).toEqual({
      'quay.io': 'second',
      ...OWN,
    });
    await waitFor(async () => !(await machinesOf(name)).includes(former));
  }
  replica.clock.advance(MINUTE);
  await replica.until(async () => {
    const parts = (
      await Promise.all(names.map(name => hub.objectsOf(name)))
    ).flat();
    expect(parts.filter(part => part.includes('pull-secret'))).toEqual(
      (await specs()).map(({ pullSecret }) => `Secret/${pullSecret.name}`),
    );
  });

  await shared.rotate('third');
  for (const name of names) {
    await replica.api(`POST /clusters/${name}/sync`);
    await replica.api(`DELETE /clusters/${name}`);
    await replica.untilGone(name);
    expect(await hub.objectsOf(name)).toEqual([]);
  }
});

it("changes an owner's settings with the checks and quota of a creation, and lets no secret out", async () => {
  const replica = await hub.start({
    config: { quotas: { default: { cores: 8 } } },
  });
  await replica.create('slow', { labels: 'team=web, old=yes' });
  const patch = change => replica.api('PATCH /clusters/slow', change);
  const written = async () => [
    (await hub.hostedCluster('slow')).metadata.annotations,
    await hub.objectsOf('slow'),
  ];
  const before = await written();

  for (const [change, status, cause] of [
    [{ cores: 9 }, 400, 'cores: This is above the limit'],
    [{ cores: 5 }, 403, 'quota of 8 cores'],
    [{ memory: '1Gi' }, 400, 'memory:'],
    [{ sshKey: 'hello' }, 400, 'sshKey:'],
    [{ labels: 'kubernetes.io/arch=arm64' }, 400, 'labels:'],
    [{ proxy: { httpsProxy: '172.31.0.5:3128' } }, 400, 'proxy.httpsProxy:'],
    [{ admission: { pluginConfig: { Nothing: {} } } }, 400, 'unknown plugin'],
  ]) {
    expect(await patch({ pullSecret: authsOf(OWN), ...change })).toMatchObject(
      refused(status, cause),
    );
  }
  expect(await written()).toEqual(before);

  const change = {
    cores: 4,
    sshKey: SSH_KEY,
    pullSecret: authsOf({ 'registry.example.com': 'hunter2' }),
    proxy: { httpsProxy: 'http://me:hunter2@proxy.example.com:3128' },
    labels: 'tier=test, old-',
  };
  const plan = await replica.api('POST /clusters/slow/preflight', change);
  expect(settingsOf(plan).sort()).toEqual(Object.keys(change).sort());
  const { body } = await patch(change);
  const transfer = await replica.api('POST /clusters/slow/preflight', {
    owner: 'team-b',
  });

  expect(
    transfer.body.findings
      .filter(({ severity }) => severity === 'warning')
      .map(({ message }) => message),
  ).toEqual([
    expect.stringContaining('credentials for registry.example.com'),
    expect.stringContaining("proxy's login"),
    expect.stringContaining('SSH key stays'),
  ]);
  expect(
    await patch({
      pullSecret: { auths: { 'registry.example.com': { auth: 'me:new' } } },
    }),
  ).toMatchObject(refused(400, 'would lose the login'));
  expect(body).toMatchObject({
    cores: 4,
    choices: { sshKey: SSH_KEY, registries: ['registry.example.com'] },
  });
  expect(body.labels).toEqual({ team: 'web', tier: 'test' });
  expect(
    (await hub.nodePool('slow')).spec.platform.kubevirt.compute.cores,
  ).toBe(4);
  expect(await listed(replica, 'labels=team%3Dweb,tier')).toEqual(['slow']);
  expect(await listed(replica, 'labels=team%3Dshop')).toEqual([]);
  expect(
    settingsOf(await replica.api('POST /clusters/slow/sync', { dryRun: true })),
  ).toEqual([]);
  const tool = (name, more) =>
    replica.actions.get(name).action({
      credentials: CALLERS.owner,
      input: {
        id: 'slow',
        pullSecret: authsOf({ 'other.example.com': 'hunter2' }),
        ...more,
      },
    });
  const toolReplies = [
    await tool('preflight-change'),
    await tool('update-cluster').catch(error => error.message),
    await tool('update-cluster', { replaceWorkers: true }),
  ];
  expect(toolReplies[1]).toContain('replaces workers');
  expect(await shared.passwordsOf('slow')).toEqual({
    'quay.io': 'first',
    'other.example.com': 'hunter2',
  });
  const shown = [
    toolReplies,
    plan.body,
    body,
    replica.audit,
    replica.logs,
    await replica.timeline('slow'),
    await written(),
  ];
  expect(JSON.stringify(shown)).not.toMatch(
    new RegExp(
      `hunter2|${btoa('me:hunter2')}|${change.pullSecret.auths['registry.example.com'].auth}`,
    ),
  );
});

it('lets workers that are above a lowered limit shrink, and not grow', async () => {
  const first = await hub.start();
  await first.create('slow', { cores: 6, memory: '16Gi' });
  await first.stop();
  const profiles = demoProfiles().map(profile =>
    profile.name === 'dev'
      ? { ...profile, limits: { ...profile.limits, cores: 4 } }
      : profile,
  );
  const replica = await hub.start({ config: { profiles } });
  const isOk = async change =>
    (await replica.api('POST /clusters/slow/preflight', change)).body.ok;

  expect(await isOk({ memory: '8Gi' })).toBe(true);
  expect(await isOk({ cores: 5 })).toBe(true);
  expect(await isOk({ cores: 7 })).toBe(false);
});

it("gives a new cluster its profile's sleep schedule, unless the request declines it", async () => {
  const sleepSchedule = {
    sleep: '0 19 * * *',
    wake: '0 7 * * *',
    timeZone: 'UTC',
  };
  const defaults = { ...dev.defaults, sleepSchedule };
  const profiles = [
    { ...dev, defaults },
    { ...dev, name: 'strict', defaults, allowedFields: [] },
  ];
  const replica = await hub.start({ config: { profiles } });

  expect(
    (await replica.create('slow-a', { sleepSchedule: null })).body,
  ).not.toHaveProperty('sleepSchedule');
  expect(
    (await replica.create('slow-b', { profile: 'strict' })).body.sleepSchedule,
  ).toEqual(sleepSchedule);
  expect(
    await replica.api('PATCH /clusters/slow-b', { sleepSchedule: null }),
  ).toMatchObject(refused(400, 'fixes the sleep schedule'));
});

it('labels the present workers when a sync brings a default node selector', async () => {
  const first = await hub.start();
  await first.create('picky', { workers: 1 });
  await first.untilPhase('picky', 'running');
  await first.stop();
  const machines = await machinesOf('picky');
  const bootstrap = { defaultNodeSelector: 'example.com/type=user' };
  const replica = await hub.start({
    config: { profiles: [{ ...dev, bootstrap }] },
  });

  expect((await replica.api('POST /clusters/picky/sync', {})).status).toBe(200);

  const { admin } = await hub.sandbox.guest('picky');
  await replica.until(async () =>
    expect(await admin.list('v1', 'Node')).toMatchObject([
      { metadata: { labels: { 'example.com/type': 'user' } } },
    ]),
  );
  expect(await machinesOf('picky')).toEqual(machines);
});

it('adds, scales and removes pools by name, and covers them all with quota, sleep and upgrades', async () => {
  const replica = await hub.start({
    config: { quotas: { default: { workers: 5 } } },
  });
  const patch = change => replica.api('PATCH /clusters/shop', change);
  const apply = async change => {
    const { message, body } = await patch(change);
    expect([change, message]).toEqual([change, undefined]);
    return body;
  };
  const specs = async () =>
    (await Promise.all(['shop', 'shop-train', 'extra'].map(hub.nodePool))).map(
      pool => pool?.spec,
    );
  const sizes = async () => (await specs()).map(spec => spec?.replicas);
  const gpu = { type: 'gpu', workers: 1 };
  expect(
    await replica.create('shop', { workers: 0, pools: { gpu } }),
  ).toMatchObject(refused(400, 'without taints'));
  expect(
    await replica.create('shop', { workers: 5, pools: { gpu } }),
  ).toMatchObject(refused(403, 'quota'));
  await replica.create('shop', {
    version: '4.19',
    workers: 1,
    pools: { batch: { workers: 1 } },
  });
  await replica.untilPhase('shop', 'running');
  const { apiVersion, kind, spec } = await hub.nodePool('shop');
  await hub.admin.create({
    apiVersion,
    kind,
    metadata: { name: 'extra', namespace: 'clusters' },
    spec,
  });

  expect(
    (await apply({ pools: { train: gpu, extra: { workers: 0 } } })).pools,
  ).toMatchObject({
    batch: { workers: 1 },
    train: { ...gpu, cores: 4, nodePool: 'shop-train' },
    extra: { workers: 0, madeOnHub: true },
  });
  expect((await specs())[1].taints).toEqual([
    { key: 'nvidia.com/gpu', value: 'true', effect: 'NoSchedule' },
  ]);
  expect(
    (await replica.api('GET /quota?owner=team-a')).body.used,
  ).toMatchObject({ workers: 3, cores: 8 });
  for (const [pools, status, cause] of [
    [{ train: { workers: 3 } }, 400, 'of type gpu'],
    [{ batch: { workers: 5 } }, 400, 'at most 6 workers'],
    [{ batch: { workers: 4 } }, 403, 'quota of 5'],
    [{ batch: gpu }, 400, 'type cannot change'],
    [{ extra: null }, 400, 'made on the hub'],
    [{ shop: null }, 400, 'first pool'],
    [{ trian: null }, 400, 'has no pool trian'],
    [{ batch: null, shop: { workers: 0 } }, 400, 'without taints'],
  ]) {
    expect(await patch({ pools })).toMatchObject(refused(status, cause));
  }

  const body = await apply({
    pools: { batch: null, extra: { workers: 1 }, train: { workers: 2 } },
  });
  expect([body.workers, Object.keys(body.pools)]).toEqual([
    4,
    ['extra', 'train'],
  ]);
  await waitFor(async () => !(await hub.nodePool('shop-batch')));

  await apply({ workers: 5 });
  expect(await sizes()).toEqual([2, 2, 1]);
  expect(await apply({ workers: 4 })).toMatchObject({
    workers: 4,
    choices: { workers: 4 },
  });

  await apply({ pools: { train: { workers: '1-2' } } });
  await apply({ workers: '3-4' });
  expect(await sizes()).toEqual([1, undefined, 1]);
  await apply({ pools: { train: { workers: 2 } } });

  await apply({ sleeping: true });
  expect(await sizes()).toEqual([0, 0, 0]);
  await apply({ sleeping: false });
  expect(await sizes()).toEqual([1, 2, 1]);

  await apply({ version: '4.20' });
  await replica.until(async () =>
    expect((await specs()).map(({ release }) => release.image)).toEqual(
      Array(3).fill(dev.versions[0].image),
    ),
  );
  await untilOutOfDate(replica, 'shop', false);
});

it('refuses an upgrade to a release that a pool of the same change cannot run', async () => {
  const release = tag => `quay.io/openshift-release-dev/ocp-release:${tag}`;
  const cloud = {
    ...demoProfiles().find(({ name }) => name === 'cloud'),
    versions: [release('4.20.8-multi'), release('4.20.10-x86_64')],
    poolTypes: [{ name: 'arm', arch: 'arm64' }],
  };
  const replica = await hub.start({ config: { profiles: [cloud] } });
  await replica.create('slow', { profile: 'cloud', version: '4.20.8' });

  expect(
    await replica.api('PATCH /clusters/slow', {
      version: '4.20.10',
      pools: { arm: { type: 'arm' } },
    }),
  ).toMatchObject(refused(400, 'built for amd64 only'));
});

it("adds arm64 workers beside amd64 ones, and takes no other cluster's NodePool name", async () => {
  const metal = demoProfiles().find(({ name }) => name === 'metal');
  const profiles = [
    dev,
    { ...metal, poolTypes: [{ name: 'arm', arch: 'arm64' }] },
  ];
  const replica = await hub.start({ config: { profiles } });
  await replica.create('racked', { profile: 'metal', workers: 1 });
  await replica.create('racked-two', { workers: 1 });
  await replica.untilPhase('racked', 'running');
  const add = name =>
    replica.api('PATCH /clusters/racked', {
      pools: { [name]: { type: 'arm' } },
    });

  expect(await add('two')).toMatchObject(
    refused(400, 'pools.two: Hub sandbox has a NodePool racked-two'),
  );
  expect((await add('arm')).message).toBeUndefined();

  await replica.until(async () =>
    expect(await replica.get('racked')).toMatchObject({
      arch: 'amd64, arm64',
      readyWorkers: 2,
    }),
  );
});

it('brings a corrected manifest into the guest, takes a dropped one out, and then removes the former settings', async () => {
  const role = (name, verb) => ({
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRole',
    metadata: { name },
    rules: [{ apiGroups: [''], resources: ['pods'], verbs: [verb] }],
  });
  const startWith = (...manifests) =>
    hub.start({ config: { profiles: [{ ...dev, bootstrap: { manifests } }] } });
  const first = await startWith(role('kept', '*'), role('dropped', '*'));
  await first.create('inside', { workers: 1 });
  await first.untilPhase('inside', 'running');
  await first.stop();
  const replica = await startWith(role('kept', 'get'));

  expect(settingsOf(await replica.api('POST /clusters/inside/sync'))).toEqual([
    'bootstrap',
  ]);

  replica.clock.advance(MINUTE);
  await replica.until(async () =>
    expect(
      (await hub.objectsOf('inside')).filter(part =>
        part.includes('bootstrap'),
      ),
    ).toEqual([expect.stringMatching(/^Secret\/inside-bootstrap-\w{10}$/)]),
  );
  const { client } = await replica.services.fleet.guest('inside');
  const [kept, dropped] = await Promise.all(
    ['kept', 'dropped'].map(name => client.find(refOf(role(name)))),
  );
  expect([kept.rules, dropped]).toEqual([role('kept', 'get').rules, undefined]);
});

it("removes Argo CD's Secret in the sync that follows its leaving the profile", async () => {
  const argoCd = { namespace: 'clusters' };
  const first = await hub.start({ config: { profiles: [{ ...dev, argoCd }] } });
  const { body: cluster } = await first.create('slow');
  const { apiVersion, kind, ...metadata } = registrationRef(
    argoCd.namespace,
    cluster,
  );
  const labels = {
    'hosted-clusters/managed': 'true',
    [CLUSTER_UID_LABEL]: cluster.uid,
  };
  await hub.admin.create({
    apiVersion,
    kind,
    metadata: { ...metadata, labels },
  });
  // As after an upgrade: the Secret is there, its namespace is not recorded, and the guest is down.
  await first.pass();
  await first.stop();
  expect((await hub.hostedCluster('slow')).metadata.annotations).toMatchObject({
    'hosted-clusters/argo-cd-namespace': argoCd.namespace,
  });
  const read = () =>
    hub.admin.find(apiVersion, kind, metadata.name, argoCd.namespace);
  const replica = await hub.start();
  await untilOutOfDate(replica, 'slow', true);
  expect(await read()).toBeDefined();

  expect(settingsOf(await replica.api('POST /clusters/slow/sync'))).toEqual([
    'argoCd',
  ]);

  await replica.until(async () => expect(await read()).toBeUndefined());
});

describe('adoption', () => {
  it('changes nothing and sets no expiry, and the cluster then syncs and expires like any other', async () => {
    const annotations = {
      'hosted-clusters/expires-at': '2020-01-01T00:00:00Z',
      'argocd.argoproj.io/tracking-id': 'clusters:theirs',
    };
    for (const object of clusterManifests('theirs', {
      workers: 1,
      annotations,
    })) {
      await hub.admin.create(object);
    }
    const replica = await hub.start();
    const { id } = await waitFor(
      async () =>
        (await replica.api('GET /clusters?kind=hosted')).body.items.find(
          ({ phase }) => phase === 'running',
        ) ?? false,
    );
    const generations = async () =>
      [await hub.hostedCluster('theirs'), await hub.nodePool('theirs')].map(
        ({ metadata }) => metadata.generation,
      );
    const before = await generations();
    const patch = (change, caller = ADMIN) =>
      replica.api(`PATCH /clusters/${id}`, change, caller);
    const adoption = { owner: 'team-a', profile: 'dev' };
    expect((await patch(adoption, {})).status).toBe(403);
    expect(await patch({ profile: 'dev' })).toMatchObject(
      refused(400, 'owner:'),
    );
    expect(await patch({ ...adoption, profile: 'cloud' })).toMatchObject(
      refused(400, 'platform AWS'),
    );
    expect(await patch({ ...adoption, workers: 3 })).toMatchObject(
      refused(400, 'workers:'),
    );
    const plan = await replica.api(
      `POST /clusters/${id}/preflight`,
      adoption,
      ADMIN,
    );
    expect(settingsOf(plan)).toEqual(['profile', 'owner']);
    expect(plan.body.findings).toContainEqual({
      severity: 'warning',
      field: '',
      message: expect.stringContaining('Argo CD manages'),
    });
    expect(await replica.get(id)).not.toHaveProperty('owner');

    const { body } = await patch(adoption);

    expect([body.id, body.owner, body.profile, body.expiresAt]).toEqual([
      id,
      TEAM_A,
      'dev',
      undefined,
    ]);
    await untilOutOfDate(replica, id, true);
    expect(await generations()).toEqual(before);
    expect((await patch({ profile: 'dev' }, {})).status).toBe(403);

    await shared.rotate('second');
    expect(settingsOf(await replica.api(`POST /clusters/${id}/sync`))).toEqual([
      'pullSecret',
      'drainTimeout',
    ]);
    expect((await patch({ lifetime: '1h' }, {})).status).toBe(200);
    replica.clock.advance(2 * HOUR);
    await replica.untilGone(id);
    await waitFor(async () => (await hub.objectsOf('theirs')).length === 0);
    expect(await hub.objectsOf('shared')).toEqual([
      'Secret/shared-pull-secret',
    ]);
  });

  it("counts a cloud cluster's instance type against quota", async () => {
    const [hostedCluster, pool] = clusterManifests('slow', { workers: 2 });
    hostedCluster.spec.platform = { type: 'AWS', aws: { region: 'eu-west-1' } };
    pool.spec.platform = { type: 'AWS', aws: { instanceType: 'm5.2xlarge' } };
    await hub.admin.create(hostedCluster);
    await hub.admin.create(pool);
    const replica = await hub.start();
    const [{ id }] = (await replica.api('GET /clusters?kind=hosted')).body
      .items;

    const adoption = { owner: 'team-a', profile: 'cloud' };
    await replica.api(`PATCH /clusters/${id}`, adoption, ADMIN);

    const { used } = (await replica.api('GET /quota?owner=team-a')).body;
    expect(used).toMatchObject({ workers: 2, cores: 16 });

    await hub.annotate('slow', { 'hosted-clusters/request': null });
    await replica.api(`PATCH /clusters/${id}`, { profile: 'cloud' }, ADMIN);
    const { annotations } = (await hub.hostedCluster('slow')).metadata;
    expect(JSON.parse(annotations['hosted-clusters/request']).cores).toBe(8);
  });

  it('counts each pool of a cloud cluster at its own instance type', async () => {
    const [hostedCluster, pool] = clusterManifests('slow', { workers: 2 });
    hostedCluster.spec.platform = { type: 'AWS', aws: { region: 'eu-west-1' } };
    const addPool = (name, instanceType) =>
      hub.admin.create({
        ...pool,
        metadata: { ...pool.metadata, name },
        spec: {
          ...pool.spec,
          platform: { type: 'AWS', aws: { instanceType } },
        },
      });
    await hub.admin.create(hostedCluster);
    await addPool('slow', 'm5.large');
    await addPool('slow-big', 'm5.2xlarge');
    await addPool('slow-odd', 'c5.metal');
    const replica = await hub.start();
    const [{ id }] = (await replica.api('GET /clusters?kind=hosted')).body
      .items;
    const used = async () =>
      (await replica.api('GET /quota?owner=team-a')).body.used;

    const adoption = { owner: 'team-a', profile: 'cloud' };
    const plan = await replica.api(
      `POST /clusters/${id}/preflight`,
      adoption,
      ADMIN,
    );
    expect(plan.body.findings).toContainEqual(
      expect.objectContaining({
        message: expect.stringMatching(/not list c5.metal, .* as a m5.large/),
      }),
    );
    await replica.api(`PATCH /clusters/${id}`, adoption, ADMIN);

    expect(await used()).toMatchObject({ workers: 6, cores: 2 * (2 + 8 + 2) });
    await replica.until(async () =>
      expect(await replica.get(id)).toMatchObject({
        cores: 2,
        pools: { 'slow-big': { cores: 8, memory: '32Gi' } },
      }),
    );

    await addPool('slow-later', 'm5.xlarge');
    await replica.until(async () =>
      expect(await used()).toMatchObject({ workers: 8, cores: 24 + 2 * 4 }),
    );
  });

  it("makes no record while the profile's pull secret is missing, and makes it once that is there", async () => {
    const pullSecret = 'late-pull-secret';
    const replica = await hub.start({
      config: { profiles: [dev, { ...dev, name: 'late', pullSecret }] },
    });
    await replica.create('slow');
    await untilOutOfDate(replica, 'slow', false);
    await hub.annotate('slow', {
      'hosted-clusters/profile': 'late',
      'hosted-clusters/applied': null,
    });

    await untilOutOfDate(replica, 'slow', undefined);
    await replica.pass();
    expect(replica.logs.join()).not.toContain('first record');

    await hub.admin.create({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: pullSecret, namespace: 'clusters' },
      data: secretData({ 'quay.io': 'second' }),
    });
    await untilOutOfDate(replica, 'slow', true);
  });

  it('mends a cluster whose profile was renamed', async () => {
    const first = await hub.start();
    const { expiresAt } = (
      await first.create('slow', { pools: { gpu: { type: 'gpu' } } })
    ).body;
    await first.stop();
    const replica = await hub.start({
      config: { profiles: [{ ...dev, name: 'renamed' }] },
    });
    expect(await replica.api('POST /clusters/slow/sync')).toMatchObject(
      refused(400, 'no longer configured'),
    );

    expect(
      (await replica.api('PATCH /clusters/slow', { profile: 'renamed' }, ADMIN))
        .body,
    ).toMatchObject({
      id: 'slow',
      profile: 'renamed',
      expiresAt,
    });
    await untilOutOfDate(replica, 'slow', false);
  });
});

describe('when the backend stops after any one write', () => {
  /** Gives what `observe` sees once each run has settled, with the status of its reply. */
  async function afterEachWrite({ act, observe }) {
    const options = {
      knex: await hub.databases.init('SQLITE_3'),
      clock: createClock(),
    };
    let replica = await hub.start(options);
    await replica.create('slow', {
      workers: 1,
      lifetime: '7d',
      pools: { pool0: {} },
    });
    const endings = [];
    for (let nth = 1; ; nth++) {
      const trap = failAtWrite(replica, nth, { crashes: true });
      const { status } = await act(replica, nth);
      trap.remove();
      if (!trap.sprung) {
        return endings;
      }
      await replica.stop();
      const next = await hub.start(options);
      replica = next;
      options.clock.advance(6 * MINUTE);
      const settled = async () => {
        const { annotations } = (await hub.hostedCluster('slow')).metadata;
        expect(annotations).not.toHaveProperty(['hosted-clusters/pool-change']);
        return { status, isMade: await observe(next, nth) };
      };
      endings.push(await next.until(settled));
    }
  }

  function expectWholeOrNothing(endings) {
    expect(endings).toContainEqual({ status: 503, isMade: false });
    expect(endings).toContainEqual({ status: 503, isMade: true });
    expect(endings).not.toContainEqual({ status: 200, isMade: false });
  }

  it('a sync is made wholly or not at all, and leaves no part behind', async () => {
    expectWholeOrNothing(
      await afterEachWrite({
        async act(replica, nth) {
          await shared.rotate(`password-${nth}`);
          return replica.api('POST /clusters/slow/sync');
        },
        async observe(replica, nth) {
          const isMade =
            (await shared.passwordsOf('slow'))['quay.io'] === `password-${nth}`;
          expect(
            (await hub.objectsOf('slow')).filter(part =>
              part.includes('pull-secret'),
            ),
          ).toHaveLength(1);
          expect((await replica.get('slow')).outOfDate).toBe(!isMade);
          return isMade;
        },
      }),
    );
  });

  it('one pool takes the place of another wholly or not at all', async () => {
    let present = 'pool0';
    expectWholeOrNothing(
      await afterEachWrite({
        act: (replica, nth) =>
          replica.api('PATCH /clusters/slow', {
            pools: { [present]: null, [`pool${nth}`]: { type: 'gpu' } },
          }),
        async observe(replica, nth) {
          const pools = (await hub.objectsOf('slow')).filter(part =>
            part.startsWith('NodePool/slow-'),
          );
          expect([pools.length, await usedWorkers(replica)]).toEqual([1, 2]);
          present = pools[0].replace('NodePool/slow-', '');
          return present === `pool${nth}`;
        },
      }),
    );
  });
});
