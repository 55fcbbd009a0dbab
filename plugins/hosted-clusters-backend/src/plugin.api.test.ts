import { once } from 'node:events';
import express from 'express';
import { waitFor } from 'hosted-clusters-sandbox';
import { TEAM_A } from './__testUtils__/callers';
import { connectionOf, startRelayedDatabase } from './__testUtils__/databases';
import { demoProfiles } from './__testUtils__/demoProfiles';
import { spawnBackend } from './__testUtils__/spawnBackend';
import { MINUTE } from './__testUtils__/startReplica';
import { useHub } from './__testUtils__/useHub';
import { useCleanup } from './kube/__testUtils__/useCleanup';
import { shutDown } from './service/shutDown';

const { defer, started } = useCleanup();
const hub = useHub({ guests: 'light' });
/** The scheduler frees a dead replica's task at its next sweep after the timeout. */
const TAKEOVER = { timeoutMs: 150_000 };

async function startNotifications() {
  const titles = [];
  const server = express()
    .use(express.json(), (request, response) => {
      titles.push(request.body.payload.title);
      response.json([]);
    })
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  defer(() => server.close());
  return { titles, url: `http://127.0.0.1:${server.address().port}` };
}

/** A backend that reaches the hub through a proxy of its own. */
async function startBackend(knex, notificationsUrl) {
  const { proxy, hubs } = await hub.startProxy();
  const backend = await spawnBackend({
    notificationsUrl,
    database: {
      client: 'pg',
      pluginDivisionMode: 'schema',
      connection: connectionOf(knex),
    },
    hostedClusters: {
      hubs,
      profiles: demoProfiles(),
    },
  });
  defer(() => backend.end('SIGKILL'));
  await backend.untilSynced();
  return { ...backend, proxy };
}

const request = name => ({ name, owner: TEAM_A, profile: 'dev' });
const annotation = async (name, key) =>
  (await hub.hostedCluster(name)).metadata.annotations[
    `hosted-clusters/${key}`
  ];

it('lets a second backend finish the creation, teardown and expiry that a killed one began', async () => {
  const knex = await hub.databases.init('POSTGRES_15');
  const notifications = await startNotifications();
  // The one that starts earlier gets the scheduler's turns, so that is the one to be cut off from the hub.
  const second = await startBackend(knex, notifications.url);
  const first = await startBackend(knex, notifications.url);

  await first.api('POST /clusters', request('doomed'));
  await second.api('POST /clusters', request('fleeting'));
  await waitFor(async () => {
    const [one, other] = await Promise.all(
      [first, second].map(({ api }) => api('GET /clusters?kind=hosted')),
    );
    expect(one.body.items).toMatchObject([
      { id: 'doomed', status: 'healthy' },
      { id: 'fleeting', status: 'healthy' },
    ]);
    expect(other).toEqual(one);
  });

  // Only the first backend can work, and it is stopped short of each last step.
  await second.proxy.refuse();
  first.proxy.answer(500, /^DELETE |^PATCH .*\/hostedclusters\/half\b/);
  const expiresAt = '2020-01-02T00:00:00.000Z';
  await hub.annotate('fleeting', {
    'hosted-clusters/expires-at': expiresAt,
    'hosted-clusters/expiry-warning': JSON.stringify({
      expiresAt,
      at: '2020-01-01T23:30:00.000Z',
    }),
  });
  expect((await first.api('POST /clusters', request('half'))).status).toBe(503);
  expect((await first.api('DELETE /clusters/doomed')).status).toBe(202);
  await waitFor(async () =>
    expect(await annotation('fleeting', 'obstacle')).toBeDefined(),
  );
  await first.end('SIGKILL');
  expect(await annotation('half', 'creating')).toBeDefined();
  expect(await annotation('doomed', 'deleting')).toBeDefined();

  await second.proxy.heal();

  await waitFor(async () => {
    const { body } = await second.api('GET /clusters?kind=hosted');
    expect(body.items).toMatchObject([{ id: 'half', phase: 'running' }]);
    expect(notifications.titles).toEqual(
      expect.arrayContaining([
        'Cluster half is ready',
        'Cluster fleeting is being deleted',
      ]),
    );
  }, TAKEOVER);
  expect(await hub.objectsOf('doomed')).toEqual([]);
  expect(await hub.objectsOf('fleeting')).toEqual([]);
  expect((await second.api(`GET /quota?owner=${TEAM_A}`)).body).toMatchObject({
    used: { clusters: 1 },
  });
  expect(notifications.titles).toEqual([...new Set(notifications.titles)]);
  expect(await second.end('SIGTERM')).toBe(0);
});

it('finishes the creation that it has begun before it shuts down, and begins no other', async () => {
  const replica = await hub.start();
  const { reservations } = replica.services;
  const reserve = reservations.reserve.bind(reservations);
  let ended;
  reservations.reserve = (...call) => {
    ended = shutDown(replica.services, replica.work, 600_000);
    return reserve(...call);
  };

  expect((await replica.create('last')).status).toBe(201);

  expect(await replica.create('late')).toMatchObject({
    status: 503,
    message: expect.stringContaining('shutting down'),
  });
  await ended;
  expect(await hub.objectsOf('late')).toEqual([]);
});

it('counts the time to ready, and the time to delete, once between two replicas, although neither saw the cluster come up', async () => {
  const first = await hub.start();
  const { knex, clock } = first;
  const both = [first, await hub.start({ knex, clock })];
  const onBoth = wait => Promise.all(both.map(wait));

  await first.create('timed');
  clock.advance(10 * MINUTE);
  await waitFor(async () => {
    await first.work.jobs.find(({ id }) => id === 'reconcile-sandbox').run();
    const clusters = await onBoth(replica => replica.get('timed'));
    return clusters.every(({ phase }) => phase === 'running');
  });
  await onBoth(replica =>
    replica.until(async () =>
      (await replica.timeline('timed')).some(
        ({ phase }) => phase === 'running',
      ),
    ),
  );
  const pool = await hub.nodePool('timed');
  await hub.admin.patch(pool, {
    metadata: { finalizers: ['example.com/wait'] },
  });
  await first.api('DELETE /clusters/timed');
  clock.advance(5 * MINUTE);
  await hub.admin.patch(pool, { metadata: { finalizers: [] } });
  await onBoth(replica => replica.untilGone('timed'));

  expect(
    both
      .flatMap(replica => replica.durations)
      .map(([name, seconds]) => [name, Math.floor(seconds / (5 * 60))])
      .sort(),
  ).toEqual([
    ['hosted_clusters.time_to_delete', 1],
    ['hosted_clusters.time_to_ready', 2],
  ]);
  expect(
    both
      .flatMap(({ notifications }) => notifications)
      .filter(({ payload }) => payload.title === 'Cluster timed is ready'),
  ).toHaveLength(1);
});

describe('with a running cluster', () => {
  hub.useRunning('shop');

  async function start(options = {}) {
    const { knex, relay } = await started(startRelayedDatabase(hub.databases));
    return { relay, ...(await hub.startThroughProxy({ knex, ...options })) };
  }

  it.each(['refuse', 'goSilent'])(
    'goes on reading, refuses writes clearly, and recovers, when PostgreSQL does %s',
    async fault => {
      const { replica, proxy, relay } = await start();
      await replica.pass();
      const answersTo = calls =>
        Promise.all(calls.map(call => replica.api(...call)));
      const reads = [
        ['GET /clusters'],
        ['GET /clusters/shop/health'],
        ['GET /clusters/shop/overview'],
        ['GET /profiles'],
        ['GET /quota?owner=team-a'],
      ];
      const writes = [
        ['POST /clusters', request('new')],
        ['PATCH /clusters/shop', { lifetime: '2h' }],
      ];
      proxy.writes.length = 0;

      relay[fault]();
      const [read, refused] = await Promise.all([
        answersTo(reads),
        answersTo([...writes, ['DELETE /clusters/shop']]),
      ]);
      await hub.annotate('shop', { 'hosted-clusters/protected': 'true' });

      expect(read).toMatchObject(Array(5).fill({ status: 200 }));
      expect(read[2].body.outage).toContain('database is not answering');
      expect(refused).toMatchObject(
        Array(3).fill({
          status: 503,
          message: expect.stringContaining('database is not answering'),
        }),
      );
      await waitFor(async () => (await replica.get('shop')).protected === true);
      expect(proxy.writes).toEqual([]);

      await relay.heal();
      await replica.until(async () =>
        expect(await replica.knex('reservations')).toMatchObject([
          { cluster_id: 'shop', settled: true },
        ]),
      );
      await replica.until(() => replica.services.database.ping());
      expect(await answersTo(writes)).toMatchObject([
        { status: 201 },
        { status: 200 },
      ]);
    },
  );

  it('lets a user go on reading, and do no more, while Backstage cannot say who they are for want of the database', async () => {
    let isDown = false;
    const unlessDown = answer => {
      if (isDown) {
        throw new Error('connect ECONNREFUSED db:5432');
      }
      return answer;
    };
    const { replica, relay } = await start({
      policy: () => unlessDown({ result: 'ALLOW' }),
      userInfo: {
        getUserInfo: async ({ principal: { userEntityRef } }) =>
          unlessDown({ userEntityRef, ownershipEntityRefs: [TEAM_A] }),
      },
    });
    const statusOf = async (route, as = 'owner') =>
      (await replica.api(route, undefined, { as })).status;
    expect(await statusOf('GET /clusters/shop/overview')).toBe(200);

    isDown = true;
    relay.refuse();
    await waitFor(async () => {
      expect(await statusOf('GET /clusters/shop/health')).toBe(200);
      expect(replica.logs.join()).toContain('permission service failed');
    });

    expect(
      (await replica.api('GET /clusters/shop/overview')).body.outage,
    ).toContain("portal's database");
    expect(await replica.api('GET /clusters?mine=true')).toMatchObject({
      body: { items: [{ id: 'shop' }] },
    });
    expect([
      await statusOf('POST /clusters/shop/kubeconfig'),
      await statusOf('DELETE /clusters/shop'),
      await statusOf('GET /clusters/shop/health', 'stranger'),
    ]).toEqual([503, 503, 503]);
  });

  it('does not keep the page waiting for the sign-in service once the database has failed', async () => {
    const { replica, relay } = await start({
      userInfo: { getUserInfo: () => new Promise(() => {}) },
    });
    relay.refuse();

    const { body } = await replica.api('GET /clusters/shop/overview');

    expect(body.current.actions.delete).toEqual({
      allowed: false,
      reason: expect.stringContaining('database is not answering'),
    });
  });

  it.each([
    ['fails', () => Promise.reject(new Error('connect ECONNREFUSED db:5432'))],
    ['is silent', () => new Promise(() => {})],
  ])(
    'shows health, and refuses writes clearly, while the sign-in service %s',
    async (_, getUserInfo) => {
      const replica = await hub.start({ userInfo: { getUserInfo } });
      const reason = expect.stringContaining(
        'sign-in service is not answering',
      );

      expect(
        await Promise.all([
          replica.api('GET /clusters/shop/overview'),
          replica.api('DELETE /clusters/shop'),
        ]),
      ).toMatchObject([
        {
          body: {
            current: {
              health: { operators: expect.any(Array) },
              actions: { delete: { allowed: false, reason } },
            },
            outage: reason,
          },
        },
        { status: 503, message: reason },
      ]);
    },
  );

  it('answers the requests that wait for a silent hub or database when it shuts down, and keeps no connection', async () => {
    const { replica, proxy, relay } = await start();
    const ledgerReads = jest.spyOn(replica.services.reservations, 'books');
    proxy.goSilent();
    relay.goSilent();
    const replies = Promise.all([
      replica.api('PATCH /clusters/shop', { lifetime: '2h' }),
      replica.create('new'),
      replica.api('GET /profiles'),
    ]);
    await waitFor(() => {
      expect(proxy.requests.join()).toContain('/hostedclusters/shop');
      expect(ledgerReads).toHaveBeenCalledTimes(2);
    });

    await shutDown(replica.services, replica.work);

    expect(await replies).toMatchObject([
      {
        status: 503,
        message: expect.stringMatching(/was closed|no longer connected/),
      },
      { status: 503, message: expect.stringContaining('database') },
      { status: 200 },
    ]);
    expect(
      (await replies).map(({ headers }) => headers.get('connection')),
    ).toEqual(Array(3).fill('close'));
  });
});
