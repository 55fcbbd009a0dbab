import { breakCluster } from 'hosted-clusters-sandbox';
import { TEAM_A } from '../../__testUtils__/callers';
import { demoProfiles } from '../../__testUtils__/demoProfiles';
import { failAtWrite } from '../../__testUtils__/failAtWrite';
import { createClock, HOUR, MINUTE } from '../../__testUtils__/startReplica';
import { STALLED, useHub } from '../../__testUtils__/useHub';
import { poolMembers } from './poolMembers';
import { removeWarmCluster } from './removeWarmCluster';

const hub = useHub({
  guests: 'light',
  speed: name => (name.startsWith('warm-') ? 200 : STALLED),
});
const ADMINISTRATOR = { as: 'administrator' };
const SSH_KEY =
  'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIBERERERERERERERERERERERERERERERERERERERERER';

const demo = name => demoProfiles().find(profile => profile.name === name);
const withPool = (warm, more = {}) => ({
  profiles: [{ ...demo('dev'), warm, ...more }],
});
const keyed = key => ({ headers: { 'idempotency-key': key } });

const poolOf = async replica =>
  (await replica.api('GET /warm-pools', undefined, ADMINISTRATOR)).body
    .items[0];

/** Gives the ids of the pool's clusters, once there are so many and all are ready. */
const untilReady = (replica, count) =>
  replica.until(async () => {
    const { clusters } = await poolOf(replica);
    expect(clusters.map(({ state }) => state)).toEqual(
      Array(count).fill('ready'),
    );
    return clusters.map(({ id }) => id);
  });

/** The portal's annotations on each HostedCluster, without their prefix. */
async function recordsOnHub() {
  const clusters = await hub.admin.list(
    'hypershift.openshift.io/v1beta1',
    'HostedCluster',
  );
  return clusters.map(({ metadata: { name, annotations } }) => ({
    name,
    ...Object.fromEntries(
      Object.entries(annotations).map(([key, value]) => [
        key.replace('hosted-clusters/', ''),
        value,
      ]),
    ),
  }));
}

const freshNote = async (replica, fields) =>
  (
    await replica.api('POST /preflight', {
      name: 'shop',
      owner: TEAM_A,
      profile: 'dev',
      ...fields,
    })
  ).body.findings.find(({ field }) => field === 'fresh').message;

describe('a warm cluster', () => {
  it('is nobody’s until a request claims it, is then like any other, and leaves nothing', async () => {
    const replica = await hub.start({ config: withPool(1) });
    const { api } = replica;
    const feed = async () =>
      (await api('GET /catalog-feed', undefined, { as: 'service' })).body;
    const [warm] = await untilReady(replica, 1);

    expect((await api('GET /profiles')).body.items[0].warm).toEqual({
      size: 1,
      ready: 1,
    });
    expect((await api('GET /clusters?kind=hosted')).body.items).toEqual([]);
    expect((await feed()).items.map(({ id }) => id)).toEqual(['sandbox']);
    expect((await api(`GET /quota?owner=${TEAM_A}`)).body.used.clusters).toBe(
      0,
    );
    for (const [route, body] of [
      [`POST /clusters/${warm}/kubeconfig`],
      [`POST /clusters/${warm}/kubeadmin-password`],
      [`PATCH /clusters/${warm}`, { owner: TEAM_A }],
    ]) {
      expect(await api(route, body, ADMINISTRATOR)).toMatchObject({
        status: 403,
        message: expect.stringContaining('is warm'),
      });
    }
    expect((await api(`DELETE /clusters/${warm}`)).status).toBe(403);

    expect(await freshNote(replica, { workers: 3 })).toMatch(
      /takes seconds.*DNS names.*not from shop\.$/,
    );
    expect(await freshNote(replica, { cores: 4 })).toMatch(
      /takes seconds.*workers are then replaced/,
    );
    expect(await freshNote(replica, { fresh: true })).toMatch(
      /installed, since .* fresh/,
    );
    expect(await freshNote(replica, { version: '4.19' })).toMatch(
      /installed, since .* version/,
    );
    expect(
      await freshNote(replica, { network: { clusterCidr: '10.200.0.0/14' } }),
    ).toMatch(/installed, since .* network/);
    expect((await replica.create('shop', { workers: 7 })).status).toBe(400);
    expect((await replica.create('x'.repeat(60))).status).toBe(400);

    const beforeClaim = Date.now();
    // No more, or the workers that are replaced would seem overdue.
    replica.clock.advance(MINUTE);
    const request = { workers: 3, lifetime: '2h', sshKey: SSH_KEY };
    const { status, body: shop } = await replica.create(
      'shop',
      request,
      keyed('one'),
    );
    expect([status, shop]).toMatchObject([
      201,
      { id: 'shop', name: 'shop', hostedClusterName: warm, owner: TEAM_A },
    ]);
    expect(Date.parse(shop.expiresAt) - Date.parse(shop.createdAt)).toBe(
      2 * HOUR,
    );
    expect(Date.parse(shop.createdAt)).toBeGreaterThan(
      beforeClaim + MINUTE / 2,
    );
    expect((await api(`GET /clusters/${warm}`)).status).toBe(404);
    expect((await hub.nodePool(warm)).spec.replicas).toBe(3);
    expect((await hub.hostedCluster(warm)).spec.sshKey.name).toMatch(
      `${warm}-`,
    );
    expect(
      (await api('POST /clusters/shop/kubeconfig')).body.kubeconfig,
    ).toContain('current-context: shop');
    expect(await feed()).toMatchObject({
      items: [{ id: 'sandbox' }, { id: 'shop', name: 'shop' }],
      deleted: [],
    });

    await untilReady(replica, 1);
    expect((await replica.create('shop', request, keyed('one'))).body.uid).toBe(
      shop.uid,
    );
    expect((await replica.create('shop')).status).toBe(409);
    expect((await replica.create('other', { fresh: true })).body).toMatchObject(
      { phase: 'provisioning' },
    );
    await replica.untilPhase('shop', 'running');
    expect(
      (await api('POST /clusters/shop/sync', { dryRun: true })).body.changes,
    ).toEqual([]);
    expect(replica.notifications.map(({ payload }) => payload.title)).toEqual([
      'Cluster shop is ready',
    ]);
    await replica.pass();
    expect(await poolOf(replica)).toMatchObject({
      ready: 1,
      requests: { total: 2, served: 1 },
    });
    expect(replica.gauge('warm_pool.requests')).toEqual([
      { profile: 'dev', outcome: 'installed', value: 1 },
      { profile: 'dev', outcome: 'warm', value: 1 },
    ]);

    await api('DELETE /clusters/shop');
    await replica.untilGone('shop');
    expect(await hub.objectsOf(warm)).toEqual([]);
    expect((await replica.timeline('shop'))[0].message).toMatch(
      /teardown is complete/,
    );
  });

  it('goes to one of twenty requests on two backends, and the others end as they would without a pool', async () => {
    const shared = {
      knex: await hub.databases.init('POSTGRES_15'),
      config: { ...withPool(3), quotas: { default: { clusters: 5 } } },
    };
    const first = await hub.start(shared);
    const warm = await untilReady(first, 3);
    const replicas = [first, await hub.start(shared)];
    await untilReady(replicas[1], 3);

    const replies = await Promise.all(
      Array.from({ length: 20 }, (_, index) =>
        replicas[index % 2].create(`pr-${index}`),
      ),
    );

    const made = replies
      .filter(({ status }) => status === 201)
      .map(({ body }) => body);
    expect(
      made
        .map(({ hostedClusterName = 'installed' }) => hostedClusterName)
        .sort(),
    ).toEqual(['installed', 'installed', ...warm.sort()]);
    expect(
      replies.filter(
        ({ status, message }) => status === 403 && /quota of 5/.test(message),
      ),
    ).toHaveLength(15);
    expect(
      (await recordsOnHub())
        .map(({ id, name, owner }) => `${id} ${name} ${owner}`)
        .sort(),
    ).toEqual(
      made
        .map(
          ({ id, hostedClusterName = id }) =>
            `${id} ${hostedClusterName} ${TEAM_A}`,
        )
        .sort(),
    );
    expect(
      (await shared.knex('reservations').pluck('cluster_id')).sort(),
    ).toEqual(made.map(({ id }) => id).sort());
  });

  it('goes to one request by the hub’s word alone, and is then safe from its pool and from a copy', async () => {
    // Each has a database of its own, so no reservation keeps them apart.
    const one = await hub.start({ config: withPool(1) });
    const [warm] = await untilReady(one, 1);
    const other = await hub.start({ config: withPool(1) });
    await untilReady(other, 1);
    const [asItWas] = poolMembers(one.services);

    const replies = await Promise.all([
      one.create('left'),
      other.create('right'),
    ]);
    expect(replies.map(({ status }) => status)).toEqual([201, 201]);
    const claims = replies
      .map(({ body }) => body)
      .filter(body => body.hostedClusterName);
    expect(claims).toMatchObject([{ hostedClusterName: warm }]);
    expect(
      await removeWarmCluster(
        one.services.teardowns,
        asItWas,
        'It is too old.',
      ),
    ).toBe(false);

    const [{ id, uid }] = claims;
    const { apiVersion, kind, metadata, spec } = await hub.hostedCluster(warm);
    await hub.admin.create({
      apiVersion,
      kind,
      metadata: {
        name: id,
        namespace: 'clusters',
        annotations: metadata.annotations,
      },
      spec: { ...spec, pausedUntil: 'true' },
    });
    await one.until(async () => {
      const { items } = (await one.api(`GET /clusters?q=${id}`)).body;
      expect(items).toMatchObject([
        { id, uid, phase: 'running' },
        { id: expect.stringMatching(`^${id}\\.`) },
      ]);
    });
  });

  it.each([
    ['stops', true],
    ['goes on', false],
  ])(
    'is claimed wholly or not at all when the reply to a write is lost and the backend %s',
    async (_, crashes) => {
      const shared = {
        knex: await hub.databases.init('SQLITE_3'),
        clock: createClock(),
        config: withPool(1),
      };
      let replica = await hub.start(shared);
      const outcomes = new Set();
      /** Resolves to whether the claim has that many writes. */
      async function failAt(nth) {
        const name = `run-${nth}`;
        const [warm] = await untilReady(replica, 1);
        const send = () => replica.create(name, { workers: 3 }, keyed(name));
        const trap = failAtWrite(replica, nth, { crashes });
        await send();
        const { sprung } = trap;
        if (trap.hasCrashed()) {
          await replica.stop();
          replica = await hub.start(shared);
        }
        trap.remove();

        const record = (await recordsOnHub()).find(each => each.name === warm);
        const isClaimed = record.id === name;
        outcomes.add(isClaimed);
        expect(
          ['owner', 'expires-at', 'claimed', 'warm'].filter(key => record[key]),
        ).toEqual(isClaimed ? ['owner', 'expires-at', 'claimed'] : ['warm']);
        await untilReady(replica, 1);
        expect(await send()).toMatchObject({
          status: 201,
          body: { id: name, hostedClusterName: warm },
        });

        shared.clock.advance(3 * MINUTE);
        await replica.until(async () => {
          expect((await hub.nodePool(warm)).spec.replicas).toBe(3);
          expect(
            await replica
              .knex('reservations')
              .where({ owner: TEAM_A })
              .pluck('cluster_id'),
          ).toEqual([name]);
        });
        await replica.api(`DELETE /clusters/${name}`);
        await replica.untilGone(name);
        return sprung;
      }
      let nth = 1;
      while (await failAt(nth)) {
        nth++;
      }
      expect([...outcomes]).toEqual([false, true]);
    },
  );
});

describe('a pool', () => {
  it('replaces what is sick, too old or out of date, and follows its size and its hours', async () => {
    const shared = {
      knex: await hub.databases.init('SQLITE_3'),
      clock: createClock(),
    };
    let replica = await hub.start({
      ...shared,
      config: withPool({ size: 2, maxAge: '1d' }),
    });
    const restart = async config => {
      await replica.stop();
      replica = await hub.start({ ...shared, config });
    };
    const reasonFor = async id => {
      await replica.untilGone(id);
      return (await replica.timeline(id)).find(
        ({ type }) => type === 'teardown',
      ).message;
    };
    const [sick] = await untilReady(replica, 2);

    await breakCluster(hub.admin, sick, 'node');
    expect(await reasonFor(sick)).toMatch(/not fit to be handed out/);
    const both = await untilReady(replica, 2);

    await restart(withPool({ size: 1, maxAge: '1d' }, { title: 'Renamed' }));
    const [kept] = await untilReady(replica, 1);
    expect(await reasonFor(both.find(id => id !== kept))).toMatch(
      /more clusters than/,
    );

    const defaults = { ...demo('dev').defaults, workers: 1 };
    await restart(withPool({ size: 1, maxAge: '1d' }, { defaults }));
    expect((await poolOf(replica)).ready).toBe(0);
    expect(await reasonFor(kept)).toMatch(/out of date/);
    const [renewed] = await untilReady(replica, 1);

    shared.clock.advance(25 * HOUR);
    await replica.until(async () =>
      expect((await replica.get(renewed)).phase).not.toBe('running'),
    );
    shared.clock.advance(-25 * HOUR);
    expect(await reasonFor(renewed)).toMatch(/greatest age/);
    await untilReady(replica, 1);

    const at = hours => `0 ${(new Date().getUTCHours() + hours) % 24} * * *`;
    await restart(
      withPool(
        { size: 1, workingHours: { start: at(3), end: at(22) } },
        { defaults },
      ),
    );
    await replica.until(async () => expect(await recordsOnHub()).toEqual([]));
    expect(await poolOf(replica)).toMatchObject({
      size: 0,
      outsideWorkingHours: true,
    });
  });

  it("fills although a request waits for another profile's infrastructure", async () => {
    const infrastructure = demo('cloud').infrastructure.slice(0, 1);
    const replica = await hub.start({
      config: {
        hubs: [{ ...hub.sandbox.config.hubs[0], maxClusters: 100 }],
        profiles: [
          ...withPool(1).profiles,
          { ...demo('cloud'), infrastructure },
        ],
      },
    });
    await replica.create('first', { profile: 'cloud' });
    await replica.create('second', { profile: 'cloud', queue: true });

    await untilReady(replica, 1);

    expect((await replica.get('second')).phase).toBe('pending');
    await replica.api('DELETE /clusters/second');
    await replica.until(async () =>
      expect(await hub.objectsOf('second')).toEqual([]),
    );
  });

  it('empties when its profile has gone', async () => {
    const first = await hub.start({ config: withPool(1) });
    await untilReady(first, 1);
    await first.stop();
    const replica = await hub.start({ config: { profiles: [demo('cloud')] } });
    await replica.until(async () => expect(await recordsOnHub()).toEqual([]));
  });

  it('backs off with a finding while installs fail, and recovers', async () => {
    const replica = await hub.start({
      config: withPool(1, { pullSecret: 'late' }),
    });
    const hubFindings = async () =>
      (await replica.api('GET /clusters/sandbox/health')).body.findings;
    const passes = async () => {
      for (let count = 0; count < 3; count++) {
        await replica.pass();
      }
      return (await poolOf(replica)).heldUp;
    };
    expect(await passes()).toMatch(/last 2 installs failed.*late/s);
    expect(await hubFindings()).toMatchObject([
      { cause: 'warm-pool-failing', fixableBy: 'administrator' },
    ]);
    replica.clock.advance(31_000);
    expect(await passes()).toMatch(/last 3 installs failed/);

    const shared = await hub.admin.find(
      'v1',
      'Secret',
      'shared-pull-secret',
      'clusters',
    );
    await hub.admin.create({
      ...shared,
      metadata: { name: 'late', namespace: 'clusters' },
    });
    replica.clock.advance(61_000);
    await untilReady(replica, 1);
    await replica.until(async () => expect(await hubFindings()).toEqual([]));
  });

  it.each([
    [
      'a place on the hub',
      () => ({
        ...withPool(1),
        hubs: [{ ...hub.sandbox.config.hubs[0], maxClusters: 1 }],
      }),
      'dev',
    ],
    [
      'its set',
      () => ({
        profiles: [
          {
            ...demo('cloud'),
            warm: 1,
            infrastructure: demo('cloud').infrastructure.slice(0, 1),
          },
        ],
      }),
      'cloud',
    ],
  ])(
    'gives way to a request that needs %s, and not to one that is over its quota',
    async (_, config, profile) => {
      const replica = await hub.start({
        config: { ...config(), quotas: { default: { workers: 2 } } },
      });
      const [warm] = await untilReady(replica, 1);
      const preflight = await replica.api('POST /preflight', {
        name: 'shop',
        owner: TEAM_A,
        profile,
      });
      expect(preflight.body.ok).toBe(true);
      expect(
        (await replica.create('large', { profile, fresh: true, workers: 3 }))
          .status,
      ).toBeGreaterThanOrEqual(400);
      expect((await replica.get(warm)).phase).toBe('running');

      // The teardown cannot end while this is in the control plane's namespace.
      const hold = await hub.admin.create({
        apiVersion: 'v1',
        kind: 'ConfigMap',
        metadata: {
          name: 'hold',
          namespace: `clusters-${warm}`,
          finalizers: ['example.com/hold'],
        },
      });
      try {
        expect(
          await replica.create('shop', { profile, fresh: true }),
        ).toMatchObject({ status: 202, body: { phase: 'pending' } });
        await replica.until(async () =>
          expect((await replica.get('shop')).waitingFor[0].detail).toMatch(
            /warm cluster is being deleted/,
          ),
        );
      } finally {
        await hub.admin.patch(hold, { metadata: { finalizers: null } });
      }
      await replica.untilPhase('shop', 'provisioning');
      await replica.pass();
      expect(await recordsOnHub()).toMatchObject([{ name: 'shop' }]);
      expect((await poolOf(replica)).heldUp).toMatch(/full|no free/);
    },
  );
});

describe('a cordoned hub', () => {
  const cordon = (replica, cordoned, as = 'administrator') =>
    replica.api('PATCH /clusters/sandbox', { cordoned }, { as });

  it('takes no cluster and hands out none, also after the database is lost, until the cordon is lifted', async () => {
    const first = await hub.start({ config: withPool(1) });
    const [warm] = await untilReady(first, 1);
    expect((await cordon(first, 'Mine now', 'owner')).status).toBe(403);
    for (const reason of [' ', true, 'null', 'x'.repeat(501)]) {
      expect(await cordon(first, reason)).toMatchObject({
        status: 400,
        message: expect.stringMatching(/^cordoned: /),
      });
    }
    expect(
      await cordon(first, ' Its storage is\nbeing replaced '),
    ).toMatchObject({
      status: 200,
      body: { cordoned: 'Its storage is being replaced' },
    });
    await first.stop();

    const replica = await hub.start({ config: withPool(2) });
    expect(await replica.create('shop')).toMatchObject({
      status: 403,
      message: expect.stringContaining(
        'takes no new cluster: Its storage is being replaced.',
      ),
    });
    await replica.until(async () =>
      expect((await replica.get('sandbox')).cordoned).toBeDefined(),
    );
    const request = { name: 'shop', owner: TEAM_A, profile: 'dev' };
    expect(
      (await replica.api('POST /preflight', request)).body.findings.filter(
        ({ severity }) => severity === 'error',
      ),
    ).toMatchObject([
      { field: 'profile', message: expect.stringContaining('cordoned') },
    ]);
    expect((await replica.create('shop', { queue: true })).status).toBe(202);
    await replica.pass();
    expect((await replica.get('shop')).waitingFor[0].detail).toContain(
      'Its storage is being replaced',
    );
    expect(await recordsOnHub()).toMatchObject([{ id: warm }]);

    expect((await cordon(replica, null)).body.cordoned).toBeUndefined();
    await replica.until(async () =>
      expect((await replica.get('shop')).phase).not.toBe('pending'),
    );
    expect(await hub.objectsOf('hosted-clusters-cordon')).toEqual([]);
    expect(replica.audit.at(-1)).toMatchObject({
      eventId: 'hub-cordon',
      status: 'succeeded',
    });
  });
});
