import { once } from 'node:events';
import express from 'express';
import { waitFor } from 'hosted-clusters-sandbox';
import { TEAM_A } from './__testUtils__/callers';
import { demoProfiles } from './__testUtils__/demoProfiles';
import { spawnBackend } from './__testUtils__/spawnBackend';
import { useHub } from './__testUtils__/useHub';

const hub = useHub({ guests: 'light' });
/** The scheduler frees a dead replica's task at its next sweep after the timeout. */
const TAKEOVER = { timeoutMs: 150_000 };

const stops = [];
afterEach(() => Promise.all(stops.splice(0).map(stop => stop())));

async function startNotifications() {
  const titles = [];
  const server = express()
    .use(express.json(), (request, response) => {
      titles.push(request.body.payload.title);
      response.json([]);
    })
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  stops.push(() => server.close());
  return { titles, url: `http://127.0.0.1:${server.address().port}` };
}

/** A backend that reaches the hub through a proxy of its own. */
async function startBackend(knex, notificationsUrl) {
  const { proxy, hubs } = await hub.startProxy();
  const { connection } = knex.client.config;
  const backend = await spawnBackend({
    notificationsUrl,
    database: {
      client: 'pg',
      pluginDivisionMode: 'schema',
      connection: { ...connection, password: connection.password },
    },
    hostedClusters: {
      hubs,
      profiles: demoProfiles(),
    },
  });
  stops.push(() => backend.end('SIGKILL'));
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
  const first = await startBackend(knex, notifications.url);
  const second = await startBackend(knex, notifications.url);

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
