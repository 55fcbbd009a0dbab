import { readFileSync } from 'node:fs';
import {
  clusterManifests,
  installCrds,
  managedClusterCrd,
  upstreamDir,
  waitFor,
} from 'hosted-clusters-sandbox';
import { TEAM_B } from '../../__testUtils__/callers';
import { demoProfiles } from '../../__testUtils__/demoProfiles';
import { MINUTE } from '../../__testUtils__/startReplica';
import { useHub } from '../../__testUtils__/useHub';
import { removeManagedCluster } from './removeManagedCluster';

// No operator and no garbage collector run here, so whatever goes was removed by us.
const hub = useHub({ operator: false });
const asAdministrator = { as: 'administrator' };
const MANAGED = ['cluster.open-cluster-management.io/v1', 'ManagedCluster'];
const HOSTING_CLUSTER =
  'import.open-cluster-management.io/hosting-cluster-name';
const IMPORTED_AS = 'cluster.open-cluster-management.io/managedcluster-name';
const IMPORTED = {
  [HOSTING_CLUSTER]: 'local-cluster',
  'import.open-cluster-management.io/klusterlet-deploy-mode': 'Hosted',
  'open-cluster-management/created-via': 'hypershift',
};

const setFinalizers = (object, finalizers) =>
  hub.admin.patch(object, { metadata: { finalizers } });
const importCluster = (name, annotations = IMPORTED) =>
  hub.admin.create({
    apiVersion: MANAGED[0],
    kind: MANAGED[1],
    metadata: { name, annotations },
    spec: { hubAcceptsClient: true },
  });

async function deleteWhole(replica, name) {
  expect((await replica.api(`DELETE /clusters/${name}`)).status).toBe(202);
  await replica.untilGone(name);
}

const CRD = managedClusterCrd();

async function uninstall() {
  await hub.admin.delete(CRD);
  await waitFor(
    async () =>
      !(await hub.admin.find(CRD.apiVersion, CRD.kind, CRD.metadata.name)),
  );
}

/** The CRD stays, since a server holds back each creation of a kind that is new to it for two seconds. */
async function withManagedClusters(test) {
  await installCrds(hub.admin, [CRD]);
  for (const leftover of await hub.admin.list(...MANAGED)) {
    await hub.admin.delete(leftover);
  }
  await test(await hub.startThroughProxy());
}

it("removes all that is the cluster's, and nothing of its neighbours'", async () => {
  const replica = await hub.start();
  await replica.create('web', {
    proxy: { httpProxy: 'http://proxy.example.com:3128' },
  });
  await replica.create('web-two');
  await hub.admin.create({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'web-notes', namespace: 'clusters' },
  });
  const neighbours = await hub.objectsOf('web-two');

  await deleteWhole(replica, 'web');

  expect((await hub.objectsOf('web')).sort()).toEqual(
    [...neighbours, 'Secret/web-notes'].sort(),
  );
  expect(
    await hub.admin.find('v1', 'Secret', 'shared-pull-secret', 'clusters'),
  ).toBeDefined();
  expect((await replica.timeline('web')).map(event => event.type)).toEqual(
    expect.arrayContaining(['deleted', 'teardown', 'created']),
  );
  expect((await replica.api('DELETE /clusters/web')).status).toBe(202);
  expect((await replica.api('DELETE /clusters/never')).status).toBe(404);
});

it("keeps an administrator's choice to leave the cloud's resources", async () => {
  const cleanup = 'hypershift.openshift.io/cleanup-cloud-resources';
  const replica = await hub.start();
  await replica.create('kept');
  await hub.annotate('kept', { [cleanup]: 'false' });
  await setFinalizers(await hub.hostedCluster('kept'), [
    'hypershift.openshift.io/finalizer',
  ]);

  await replica.api('DELETE /clusters/kept');
  const waiting = await replica.until(async () => {
    const live = await hub.hostedCluster('kept');
    return live.metadata.deletionTimestamp ? live : false;
  });
  await setFinalizers(waiting, []);
  await replica.untilGone('kept');

  expect(waiting.metadata.annotations[cleanup]).toBe('false');
});

it('goes in order: the cleanup annotation, the ManagedCluster, the HostedCluster, and Secrets last', () =>
  withManagedClusters(async ({ replica, proxy }) => {
    await replica.create('ordered');
    await importCluster('ordered');
    await setFinalizers(await hub.hostedCluster('ordered'), [
      'hypershift.openshift.io/finalizer',
    ]);
    proxy.writes.length = 0;

    await replica.api('DELETE /clusters/ordered');
    await replica.pass();
    const waiting = await hub.hostedCluster('ordered');
    expect(
      waiting.metadata.annotations[
        'hypershift.openshift.io/cleanup-cloud-resources'
      ],
    ).toBe('true');
    expect(await hub.objectsOf('ordered')).toContain(
      `Secret/${waiting.spec.pullSecret.name}`,
    );
    await setFinalizers(waiting, []);
    await replica.untilGone('ordered');

    expect([
      ...new Set(
        proxy.writes.map(line => line.replace(/ .*\/(\w+)\/[^/]*$/, ' $1')),
      ),
    ]).toEqual([
      'PATCH hostedclusters',
      'DELETE managedclusters',
      'DELETE hostedclusters',
      'DELETE nodepools',
      'DELETE secrets',
    ]);
  }));

it("spares a ManagedCluster that is not provably the cluster's", () =>
  withManagedClusters(async ({ replica }) => {
    const spared = {
      standalone: { 'open-cluster-management/created-via': 'hypershift' },
      foreign: { ...IMPORTED, 'open-cluster-management/created-via': 'hive' },
      namesake: IMPORTED,
      remote: { ...IMPORTED, [HOSTING_CLUSTER]: 'spoke' },
      stranded: { ...IMPORTED, [HOSTING_CLUSTER]: 'detached' },
    };
    await importCluster('spoke', {});
    await hub.createNamespace('theirs');
    await hub.admin.create(
      clusterManifests('namesake', { namespace: 'theirs' })[0],
    );

    for (const [name, annotations] of Object.entries(spared)) {
      await replica.create(name);
      await importCluster(name, annotations);
      await deleteWhole(replica, name);
    }

    expect(
      (await hub.admin.list(...MANAGED)).map(object => object.metadata.name),
    ).toEqual([...Object.keys(spared), 'spoke'].sort());
    expect(await hub.hostedCluster('namesake', 'theirs')).toBeDefined();
  }));

it('deletes nothing while the hub has stopped serving HostedClusters', async () => {
  const first = await hub.start();
  await first.create('stored');
  await first.stop();
  const objects = await hub.objectsOf('stored');
  const setServed = async served => {
    const crd = await hub.admin.get(
      'apiextensions.k8s.io/v1',
      'CustomResourceDefinition',
      'hostedclusters.hypershift.openshift.io',
    );
    const versions = crd.spec.versions.map(version => ({ ...version, served }));
    await hub.admin.patch(crd, { spec: { versions } });
    await waitFor(
      async () =>
        (await hub.hostedCluster('stored').then(Boolean, () => false)) ===
        served,
    );
  };

  await setServed(false);
  try {
    const replica = await hub.start({ knex: first.knex });
    await replica.pass();
    expect(await first.knex('reservations').pluck('cluster_id')).toEqual([
      'stored',
    ]);
  } finally {
    await setServed(true);
  }

  expect(await hub.objectsOf('stored')).toEqual(objects);
});

it('removes the ManagedCluster under the name that the cluster was imported as, whatever the hub calls itself', () =>
  withManagedClusters(async ({ replica }) => {
    await replica.create('renamed');
    await hub.annotate('renamed', {
      [IMPORTED_AS]: 'imported',
      'hosted-clusters/owner': 'Team-A',
    });
    await importCluster('renamed');
    await importCluster('imported', { ...IMPORTED, [HOSTING_CLUSTER]: 'home' });
    await hub.admin.patch(await importCluster('home', {}), {
      metadata: { labels: { 'local-cluster': 'true' } },
    });

    await deleteWhole(replica, 'renamed');

    expect(await hub.admin.list(...MANAGED)).toMatchObject([
      { metadata: { name: 'home' } },
      { metadata: { name: 'renamed' } },
    ]);
  }));

it('takes an empty name in that annotation for none', () =>
  withManagedClusters(async ({ replica }) => {
    await replica.create('plain');
    await hub.annotate('plain', { [IMPORTED_AS]: '' });
    await importCluster('plain');

    await deleteWhole(replica, 'plain');

    expect(await hub.admin.list(...MANAGED)).toEqual([]);
  }));

it('finds that name also after a deletion that it was not running for', () =>
  withManagedClusters(async ({ replica }) => {
    await replica.create('alias');
    await hub.annotate('alias', { [IMPORTED_AS]: 'imported' });
    await Promise.all(['alias', 'imported'].map(name => importCluster(name)));
    await replica.until(async () =>
      expect(await replica.knex('reservations').pluck('claim')).toEqual([
        expect.stringContaining('imported'),
      ]),
    );
    await replica.stop();
    await hub.admin.delete(await hub.hostedCluster('alias'));

    const restarted = await hub.start({ knex: replica.knex });
    await restarted.until(async () =>
      expect(await hub.objectsOf('alias')).toEqual([]),
    );

    expect(await hub.admin.list(...MANAGED)).toMatchObject([
      { metadata: { name: 'alias' } },
    ]);
  }));

it('spares a ManagedCluster that names no host while another hub is stale, as it may be for a cluster there', () =>
  withManagedClusters(async ({ replica }) => {
    const here = replica.services.fleet.hub('sandbox');
    const stale = { synced: true, problem: 'It is down.', entries: () => [] };
    await importCluster('here');
    await importCluster('vague', { ...IMPORTED, [HOSTING_CLUSTER]: undefined });

    for (const name of ['here', 'vague']) {
      await removeManagedCluster({ hubs: () => [here, stale] }, here, { name });
    }

    expect(await hub.admin.list(...MANAGED)).toMatchObject([
      { metadata: { name: 'vague' } },
    ]);
  }));

it('cleans up after a deletion behind its back, also one that it was not running for', () =>
  withManagedClusters(async ({ replica }) => {
    for (const name of ['seen', 'missed']) {
      await replica.create(name);
      await importCluster(name);
    }
    await hub.admin.delete(await hub.hostedCluster('seen'));
    await replica.until(async () =>
      expect(await hub.objectsOf('seen')).toEqual([]),
    );
    await replica.stop();
    await hub.admin.delete(await hub.hostedCluster('missed'));

    const restarted = await hub.start({ knex: replica.knex });

    await restarted.until(async () =>
      expect(await restarted.knex('reservations')).toEqual([]),
    );
    expect([
      ...(await hub.objectsOf('missed')),
      ...(await hub.admin.list(...MANAGED)),
    ]).toEqual([]);
    expect(
      (await restarted.timeline('missed')).map(event => event.message),
    ).toContain('It was deleted on the hub, outside the portal.');
  }));

it.each([403, 500])(
  'waits and says why while ManagedClusters answer %i, and finishes when their CRD goes',
  status =>
    withManagedClusters(async ({ replica, proxy }) => {
      await replica.create('blocked');
      proxy.answer(status, /managedclusters\/blocked/);

      expect((await replica.api('DELETE /clusters/blocked')).status).toBe(202);
      await replica.pass();

      expect(
        (await hub.hostedCluster('blocked')).metadata.deletionTimestamp,
      ).toBeUndefined();
      const cluster = await replica.get('blocked');
      expect(cluster.phase).toBe('deleting');
      expect(JSON.stringify(cluster.waitingFor)).toMatch(/ManagedCluster/i);

      await uninstall();
      await replica.untilGone('blocked');
      expect(await hub.objectsOf('blocked')).toEqual([]);
    }),
);

it('does nothing for a write with a query or a body that it does not take', async () => {
  const replica = await hub.start();
  const { uid } = (await replica.create('kept')).body;

  for (const [route, body, cause] of [
    ['DELETE /clusters/kept?dryRun=true', undefined, '?dryRun'],
    [`DELETE /clusters/kept?UID=${uid}`, undefined, 'may have: uid'],
    ['DELETE /clusters/kept', { dryRun: true }, 'takes no body'],
    ['PATCH /clusters/kept?dryRun=All', { workers: 3 }, '?dryRun'],
  ]) {
    expect(await replica.api(route, body)).toMatchObject({
      status: 400,
      message: expect.stringContaining(cause),
    });
  }

  expect(await replica.get('kept')).toMatchObject({ workers: 2 });
  const { metadata } = await hub.hostedCluster('kept');
  expect(metadata.deletionTimestamp).toBeUndefined();
});

it('spares a later namesake, whose timeline starts afresh', async () => {
  const replica = await hub.start();
  const first = (await replica.create('reused')).body;
  await deleteWhole(replica, 'reused');
  const second = (await replica.create('reused')).body;

  expect(
    await replica.api(`DELETE /clusters/reused?uid=${first.uid}`),
  ).toMatchObject({ status: 202, body: { deleting: false } });
  expect((await replica.api('DELETE /clusters/reused?uid=')).status).toBe(400);
  expect(
    (
      await replica.api(`PATCH /clusters/reused?uid=${first.uid}`, {
        workers: 3,
      })
    ).status,
  ).toBe(409);
  await replica.pass();

  expect((await hub.hostedCluster('reused')).metadata).toMatchObject({
    uid: second.uid,
  });
  expect(
    (await replica.timeline('reused')).map(event => event.type),
  ).not.toContain('teardown');
});

it('answers a repeated deletion with 202 only to those who may delete', async () => {
  const replica = await hub.start();
  const { uid } = (await replica.create('passed')).body;
  const answers = async (query, callers) => {
    const replies = [];
    for (const as of callers) {
      const { status } = await replica.api(
        `DELETE /clusters/passed${query}`,
        undefined,
        { as },
      );
      replies.push(`${status} ${replica.audit.at(-1).status}`);
    }
    return replies;
  };
  const callers = ['owner', 'stranger', 'readOnlyPipeline'];
  const ownerAlone = ['202 succeeded', '403 failed', '403 failed'];

  expect(await answers('?uid=x', callers)).toEqual(ownerAlone);
  await deleteWhole(replica, 'passed');
  expect(await answers('', callers)).toEqual(ownerAlone);
  expect(await answers(`?uid=${uid}`, callers)).toEqual(ownerAlone);

  await replica.create('passed', { owner: TEAM_B }, { as: 'stranger' });
  expect(
    await answers(`?uid=${uid}`, ['owner', 'service', 'readOnlyPipeline']),
  ).toEqual(ownerAlone);
  expect(await answers('?uid=x', ['owner'])).toEqual(['403 failed']);
  expect((await replica.get('passed')).phase).toBe('provisioning');
});

it.each([
  ['the portal', replica => replica.api('DELETE /clusters/counted')],
  ['oc', (_, cluster) => hub.admin.delete(cluster)],
])(
  'counts all of a cluster that %s deletes until the end, also once its pool and its owner have gone',
  async (_, remove) => {
    const replica = await hub.start();
    const used = async () =>
      (await replica.api('GET /quota?owner=team-a')).body.used;
    await replica.create('counted');
    const whole = await used();
    const cluster = await setFinalizers(await hub.hostedCluster('counted'), [
      'example.com/hold',
    ]);

    await remove(replica, cluster);
    await waitFor(
      async () => (await replica.get('counted')).phase === 'deleting',
    );
    await hub.admin.delete(await hub.nodePool('counted'));
    await waitFor(
      () => replica.services.fleet.get('counted').nodePools.length === 0,
    );
    await replica.pass();
    const withoutPool = await used();
    await hub.annotate('counted', { 'hosted-clusters/owner': null });
    await replica.until(async () => !(await replica.get('counted')).owner);
    await replica.pass();
    const withoutOwner = await used();
    await setFinalizers(cluster, []);

    expect([withoutPool, withoutOwner]).toEqual([whole, whole]);
    await replica.untilGone('counted');
    expect(await hub.objectsOf('counted')).toEqual([]);
    expect((await used()).workers).toBe(0);
  },
);

it('answers 409, and leaves nothing, when a cluster is deleted while it is being created', async () => {
  const replica = await hub.start();
  const { client } = replica.services.fleet.hub('sandbox');
  const create = client.create.bind(client);
  client.create = async (object, options) => {
    if (object.kind === 'Secret' && !options?.dryRun) {
      delete client.create;
      await deleteWhole(replica, 'raced');
    }
    return create(object, options);
  };

  expect(await replica.create('raced')).toMatchObject({
    status: 409,
    message: expect.stringContaining('deleted while it was being created'),
  });
  expect(await hub.objectsOf('raced')).toEqual([]);
});

describe('with two replicas', () => {
  const listed = async replica =>
    (await replica.api('GET /clusters?kind=hosted')).body.items.map(
      ({ id }) => id,
    );
  const run = (replica, id) =>
    replica.work.jobs.find(job => job.id === id).run();
  const holdPool = async (name, finalizers = ['drain.example.com/wait']) =>
    setFinalizers(await hub.nodePool(name), finalizers);

  it('both list a remnant that one of them found, and both drop it when the other ends it', async () => {
    const first = await hub.start();
    await first.create('found');
    await first.stop();
    await holdPool('found');
    await hub.admin.delete(await hub.hostedCluster('found'));
    const { knex, clock } = first;
    const both = [
      await hub.start({ knex, clock }),
      await hub.start({ knex, clock }),
    ];
    const lists = () =>
      Promise.all(
        both.map(replica =>
          run(replica, 'teardowns').then(() => listed(replica)),
        ),
      );
    await lists();

    await run(both[0], 'reconcile-sandbox');
    clock.advance(MINUTE);
    expect(await lists()).toEqual([['found'], ['found']]);

    await holdPool('found', []);
    await run(both[1], 'reconcile-sandbox');
    expect(await lists()).toEqual([[], []]);
    const read = jest.spyOn(both[0].services.database, 'read');
    await lists();
    expect(read).not.toHaveBeenCalled();
  });

  it('the one that was not asked lists a blocked teardown without a gap', async () => {
    const asked = await hub.start();
    await asked.create('steady');
    await holdPool('steady');
    const other = await hub.start({ knex: asked.knex });
    await other.pass();
    const shown = [];
    other.services.fleet.subscribe(
      ({ id, after }) => id === 'steady' && shown.push(Boolean(after)),
    );

    await asked.api('DELETE /clusters/steady');
    await other.until(async () =>
      expect((await other.get('steady')).waitingFor).toMatchObject([
        { object: 'NodePool/steady' },
      ]),
    );

    expect([...new Set(shown)]).toEqual([true]);
    await holdPool('steady', []);
    await asked.untilGone('steady');
    await other.untilGone('steady');
  });
});

it("does not act on a teardown mark that was copied from another cluster's backup", async () => {
  const replica = await hub.start();
  await replica.create('restored');
  const mark = {
    at: new Date().toISOString(),
    reason: 'Deletion was requested.',
    uid: 'of-the-original',
  };
  await hub.annotate('restored', {
    'hosted-clusters/deleting': JSON.stringify(mark),
    'hosted-clusters/protected': 'true',
  });

  await replica.until(
    async () => (await replica.get('restored')).protected === true,
  );
  await replica.pass();

  expect(
    (await hub.hostedCluster('restored')).metadata.deletionTimestamp,
  ).toBeUndefined();
});

it("names another's finalizer, never strips it, tells the owner, and lets an administrator force it", async () => {
  const finalizer = 'backup.example.com/snapshot';
  const replica = await hub.start({
    config: { quotas: { default: { clusters: 1 } } },
  });
  await replica.create('held');
  await setFinalizers(await hub.hostedCluster('held'), [
    finalizer,
    'other.example.com/hold',
  ]);
  const force = (body, options = asAdministrator) =>
    replica.api('POST /clusters/held/force-finalizer', body, options);
  expect((await force({ finalizer, confirm: true })).status).toBe(409);

  await replica.api('DELETE /clusters/held');

  await replica.until(async () =>
    expect(JSON.stringify((await replica.get('held')).waitingFor)).toContain(
      finalizer,
    ),
  );
  expect((await replica.get('held')).rootFinding).toBeUndefined();
  expect((await replica.create('another')).status).toBe(403);
  replica.clock.advance(60 * MINUTE);
  await hub.annotate('held', { touched: 'true' });
  await replica.until(async () =>
    expect((await replica.get('held')).rootFinding?.cause).toBe(
      'deletion-stuck',
    ),
  );
  await replica.pass();
  replica.clock.advance(6 * MINUTE);
  await replica.until(() =>
    expect(
      replica.notifications.map(({ payload }) => payload.description).join(),
    ).toContain(finalizer),
  );

  expect(
    (await force({ finalizer, confirm: true }, { as: 'owner' })).status,
  ).toBe(403);
  expect(
    (await force({ finalizer: 'absent.example.com/x', confirm: true })).status,
  ).toBe(400);
  expect((await force({ finalizer })).body).toEqual({
    removed: false,
    mayLeak: expect.stringContaining(finalizer),
  });
  expect((await hub.hostedCluster('held')).metadata.finalizers).toHaveLength(2);
  expect((await force({ finalizer, confirm: true })).body.removed).toBe(true);
  expect((await hub.hostedCluster('held')).metadata.finalizers).toEqual([
    'other.example.com/hold',
  ]);
  expect(replica.audit.at(-1)).toMatchObject({
    eventId: 'cluster-force-finalizer',
    status: 'succeeded',
    meta: { finalizer, confirm: true },
  });
  await force({ finalizer: 'other.example.com/hold', confirm: true });
  await replica.untilGone('held');
});

it('stays listed, with its name and Secrets, while a node pool outlives the HostedCluster', async () => {
  const replica = await hub.start();
  const { uid } = (await replica.create('lingers')).body;
  await setFinalizers(await hub.nodePool('lingers'), [
    'drain.example.com/wait',
  ]);

  await replica.api('DELETE /clusters/lingers');

  await replica.until(async () =>
    expect((await replica.get('lingers')).waitingFor).toMatchObject([
      { object: 'NodePool/lingers' },
    ]),
  );
  expect(
    (await replica.api('GET /clusters?kind=hosted')).body.items,
  ).toMatchObject([{ uid, phase: 'deleting' }]);
  expect(
    (await hub.objectsOf('lingers')).filter(name => name.startsWith('Secret')),
  ).not.toEqual([]);
  expect((await replica.create('lingers')).status).toBe(409);
  replica.clock.advance(11 * MINUTE);
  await replica.until(async () =>
    expect((await replica.get('lingers')).rootFinding?.cause).toBe(
      'deletion-stuck',
    ),
  );

  await setFinalizers(await hub.nodePool('lingers'), []);
  await replica.untilGone('lingers');
  expect(await hub.objectsOf('lingers')).toEqual([]);
});

it('tells of a stuck remnant unless its cluster was muted', async () => {
  const replica = await hub.start();
  const names = ['loud', 'quiet'];
  for (const name of names) {
    await replica.create(name, { notifications: name === 'loud' });
    await setFinalizers(await hub.nodePool(name), ['drain.example.com/wait']);
    await replica.api(`DELETE /clusters/${name}`);
    await replica.until(async () =>
      expect((await replica.get(name)).waitingFor).toMatchObject([
        { object: `NodePool/${name}` },
      ]),
    );
  }

  for (const minutes of [11, 6, 6]) {
    replica.clock.advance(minutes * MINUTE);
    await replica.pass();
  }

  for (const name of names) {
    await setFinalizers(await hub.nodePool(name), []);
    await replica.untilGone(name);
  }
  expect(
    replica.notifications
      .filter(
        ({ recipients }) => recipients.entityRef === 'group:default/team-a',
      )
      .map(({ payload }) => payload.title),
  ).toEqual(['Cluster loud needs attention']);
});

describe('leaked cloud resources', () => {
  const remaining = {
    type: 'CloudResourcesDestroyed',
    status: 'False',
    reason: 'RemainingCloudResources',
    message: 'Remaining: loadbalancers',
  };
  const cloud = () => demoProfiles().find(({ name }) => name === 'cloud');
  const leaks = async (replica, id) =>
    (await replica.timeline(id)).filter(event => event.type === 'leak');
  const takenSets = async replica =>
    (
      await replica.api('GET /infrastructure', undefined, asAdministrator)
    ).body.items.filter(set => set.state !== 'free');
  const holdsOnHub = () =>
    hub.admin.list('v1', 'ConfigMap', {
      labelSelector: 'hosted-clusters/infrastructure-hold',
    });

  async function beginDeletion(replica, name) {
    await replica.create(name, { profile: 'cloud' });
    const cluster = await setFinalizers(await hub.hostedCluster(name), [
      'hypershift.openshift.io/finalizer',
    ]);
    await replica.api(`DELETE /clusters/${name}`);
    return cluster;
  }

  afterEach(async () => {
    for (const hold of await holdsOnHub()) {
      await hub.admin.delete(hold);
    }
  });

  it('hold the set until it is cleared, also under another name and without the database', async () => {
    const first = await hub.start();
    const cluster = await beginDeletion(first, 'leaky');
    await hub.admin.patchStatus(cluster, { conditions: [remaining] });
    await setFinalizers(cluster, []);
    await first.untilGone('leaky');
    expect(await leaks(first, 'leaky')).toMatchObject([
      { message: expect.stringContaining('loadbalancers') },
    ]);
    await first.stop();

    const infrastructure = [{ ...cloud().infrastructure[0], name: 'moved' }];
    const profiles = [{ ...cloud(), name: 'aws', infrastructure }];
    const replica = await hub.start({ config: { profiles } });

    expect(await replica.create('next', { profile: 'aws' })).toMatchObject({
      status: 400,
      message: expect.stringContaining('1 held'),
    });
    const route = 'DELETE /infrastructure/aws/moved/hold';
    expect((await replica.api(route, undefined, asAdministrator)).status).toBe(
      204,
    );
    expect(await holdsOnHub()).toEqual([]);
    expect((await replica.create('next', { profile: 'aws' })).status).toBe(201);
  });

  it('are recorded when the cluster goes unseen, if its cleanup was last seen unfinished', async () => {
    const first = await hub.start();
    const cluster = await beginDeletion(first, 'unseen');
    await hub.admin.patchStatus(cluster, { conditions: [remaining] });
    await waitFor(() =>
      Boolean(first.services.fleet.get('unseen').hostedCluster.status),
    );
    await first.pass();
    await first.stop();
    await setFinalizers(cluster, []);

    const replica = await hub.start({ knex: first.knex });

    await replica.until(async () =>
      expect(await takenSets(replica)).toMatchObject([
        { state: 'held', cluster: 'unseen' },
      ]),
    );
  });

  it('hold the set from the database while the hub refuses the record of it', async () => {
    const { replica, proxy } = await hub.startThroughProxy();
    const cluster = await beginDeletion(replica, 'refused');
    proxy.answer(403, /^POST .*\/configmaps/);
    await hub.admin.patchStatus(cluster, { conditions: [remaining] });
    await setFinalizers(cluster, []);
    await replica.untilGone('refused');

    expect(await takenSets(replica)).toMatchObject([{ state: 'held' }]);
    await proxy.heal();
    replica.clock.advance(3 * MINUTE);
    await replica.until(async () => expect(await holdsOnHub()).toHaveLength(1));
  });

  const asIn422 = text =>
    text.replaceAll('CloudResourcesDeletionTimedOut', remaining.reason);
  (upstreamDir() ? describe : describe.skip)(
    "in the real operator's recording",
    () => {
      it.each([
        ['kubevirt-whole-life', 0, String],
        ['none-stale-after-unpause', 0, String],
        ['none-grace-period', 1, String],
        ['none-grace-period', 1, asIn422],
      ])('%s are %i (%#)', async (trace, count, edit) => {
        const replica = await hub.start();
        const cluster = await beginDeletion(replica, 'replayed');
        const file = `${upstreamDir()}/traces/${trace}.jsonl`;
        for (const line of edit(readFileSync(file, 'utf8'))
          .trim()
          .split('\n')) {
          const { kind, metadata, status } = JSON.parse(line).object;
          if (kind === 'HostedCluster' && metadata.deletionTimestamp) {
            await hub.admin.patchStatus(cluster, status);
            await replica.pass();
          }
        }
        await setFinalizers(cluster, []);
        await replica.untilGone('replayed');

        expect(await leaks(replica, 'replayed')).toHaveLength(count);
        expect(await takenSets(replica)).toHaveLength(count);
      });
    },
  );
});

describe('parts that have lost their owner reference', () => {
  const secret = name => hub.admin.get('v1', 'Secret', name, 'clusters');
  const remake = async (object, edit = () => {}) => {
    const { name, namespace, labels, annotations } = object.metadata;
    const copy = {
      ...object,
      metadata: { name, namespace, labels, annotations },
    };
    edit(copy.metadata);
    await hub.admin.delete(object);
    return hub.admin.create(copy);
  };

  it.each([
    ['this release', () => {}],
    [
      'a release that did not mark them',
      ({ labels = {}, annotations = {} }) => {
        delete labels['hosted-clusters/part-of'];
        delete annotations['hosted-clusters/parts'];
      },
    ],
  ])('go with a cluster of %s that was restored', async (_, edit) => {
    const first = await hub.start();
    await first.create('revived', {
      admission: {
        pluginConfig: {
          RunOnceDuration: {
            configuration: { activeDeadlineSecondsOverride: 60 },
          },
        },
      },
    });
    await first.stop();
    const objects = await hub.objectsOf('revived');
    expect(objects).toContain('Secret/revived-bootstrap');
    for (const [kind, name] of objects.map(one => one.split('/'))) {
      const read = { HostedCluster: hub.hostedCluster, NodePool: hub.nodePool };
      await remake(await (read[kind] ?? secret)(name), edit);
    }
    const replica = await hub.start({ knex: first.knex });
    const { uid } = (await hub.hostedCluster('revived')).metadata;

    await replica.until(async () =>
      expect((await secret('revived-bootstrap')).metadata).toMatchObject({
        ownerReferences: [{ uid }],
      }),
    );
    await deleteWhole(replica, 'revived');

    expect(await hub.objectsOf('revived')).toEqual([]);
  });

  it('include a pull secret that was made again, unless another cluster uses it', async () => {
    const replica = await hub.start();
    for (const name of ['remade', 'lent']) {
      await replica.create(name);
      await remake(
        await secret(`${name}-pull-secret`),
        metadata => delete metadata.labels,
      );
    }
    const spec = { pullSecret: { name: 'lent-pull-secret' } };
    await hub.admin.create(clusterManifests('borrower', { spec })[0]);
    await replica.until(
      async () =>
        (await replica.api('GET /clusters?q=borrower')).body.totalItems > 0,
    );

    await deleteWhole(replica, 'remade');
    await deleteWhole(replica, 'lent');

    expect(await hub.objectsOf('remade')).toEqual([]);
    expect(await hub.objectsOf('lent')).toEqual(['Secret/lent-pull-secret']);
    expect(await replica.timeline('lent')).toContainEqual(
      expect.objectContaining({
        type: 'deleted',
        message: expect.stringContaining('Secret lent-pull-secret'),
      }),
    );
  });

  it('do not hold up the deletion when the hub refuses to mark them', async () => {
    const { replica, proxy } = await hub.startThroughProxy();
    await replica.create('unmarked');
    await remake(await secret('unmarked-pull-secret'));
    proxy.answer(403, /^PATCH .*\/secrets\//);

    await deleteWhole(replica, 'unmarked');

    expect(await hub.objectsOf('unmarked')).toEqual([
      'Secret/unmarked-pull-secret',
    ]);
  });

  it("never include the profile's own pull secret, whatever the cluster is called", async () => {
    const annotations = {
      'hosted-clusters/id': 'shared',
      'hosted-clusters/owner': 'team-a',
      'hosted-clusters/profile': 'dev',
    };
    await hub.admin.create(clusterManifests('shared', { annotations })[0]);
    const replica = await hub.start();
    await replica.pass();

    await deleteWhole(replica, 'shared');

    expect(await hub.objectsOf('shared')).toEqual([
      'Secret/shared-pull-secret',
    ]);
  });
});

it('says of every write that the operator is down, while its webhook is', async () => {
  const replica = await hub.start();
  await replica.create('existing');
  // The Service does not exist, so the API server dials nothing.
  const webhook = await hub.admin.create({
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'ValidatingWebhookConfiguration',
    metadata: { name: 'hypershift.openshift.io' },
    webhooks: [
      {
        name: 'hostedclusters.hypershift.openshift.io',
        admissionReviewVersions: ['v1'],
        sideEffects: 'None',
        clientConfig: {
          service: { namespace: 'hypershift', name: 'operator' },
        },
        rules: [
          {
            apiGroups: ['hypershift.openshift.io'],
            apiVersions: ['*'],
            resources: ['hostedclusters'],
            operations: ['CREATE', 'UPDATE'],
          },
        ],
      },
    ],
  });
  const isWritable = () =>
    hub.annotate('existing', { a: 'b' }).then(Boolean, () => false);
  await waitFor(async () => !(await isWritable()));

  const request = { name: 'fresh', owner: 'team-a', profile: 'dev' };
  const replies = [
    await replica.api('POST /preflight', request),
    await replica.api('POST /clusters', request),
    await replica.api('PATCH /clusters/existing', { workers: 3 }),
    await replica.api('DELETE /clusters/existing'),
  ];
  await hub.admin.delete(webhook);
  await waitFor(isWritable);

  for (const { status, message } of replies) {
    expect(status).toBe(503);
    expect(message).toContain('HyperShift operator is down');
    expect(message).not.toContain('failed calling');
  }
});

it("leaves a cluster that was made elsewhere alone until it has an owner, and then spares a stranger's namespace", async () => {
  const replica = await hub.start();
  await hub.admin.create(
    clusterManifests('ledger', {
      annotations: { 'hosted-clusters/expires-at': '2020-01-01T00:00:00Z' },
    })[0],
  );
  await hub.createNamespace('clusters-ledger');
  const [{ id }] = await replica.until(async () => {
    const { items } = (await replica.api('GET /clusters?q=ledger')).body;
    return items.length > 0 && items;
  });

  expect(
    (await replica.api(`DELETE /clusters/${id}`, undefined, asAdministrator))
      .status,
  ).toBe(403);
  expect(
    (await replica.api(`PATCH /clusters/${id}`, { owner: 'team-a' })).status,
  ).toBe(403);
  expect(
    (
      await replica.api(
        `PATCH /clusters/${id}`,
        { owner: 'team-a' },
        asAdministrator,
      )
    ).status,
  ).toBe(200);

  expect(await replica.api(`DELETE /clusters/${id}`)).toMatchObject({
    status: 409,
    message: expect.stringContaining('clusters-ledger'),
  });
  await replica.pass();
  expect((await hub.hostedCluster('ledger')).metadata.annotations).toEqual({
    'hosted-clusters/expires-at': '2020-01-01T00:00:00Z',
    'hosted-clusters/owner': 'group:default/team-a',
  });
});
