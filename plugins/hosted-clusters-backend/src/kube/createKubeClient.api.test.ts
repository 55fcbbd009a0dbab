import { installCrds, shortCrd, startApiServer } from 'hosted-clusters-sandbox';
import { until } from './__testUtils__/waiting';
import { createKubeClient } from './createKubeClient';
import { refOf } from './KubeClient';
import { Store } from './watch/Store';
import { watchOnce } from './watch/watchOnce';

jest.setTimeout(240_000);

const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' };
const WIDGET = { apiVersion: 'example.com/v1', kind: 'Widget' };

const configMap = (name, more = {}) => ({
  ...CONFIG_MAP,
  metadata: { name, namespace: 'default' },
  ...more,
});

let server;
let client;
let nobody;

beforeAll(async () => {
  server = await startApiServer();
  client = createKubeClient(server);
  const account = await client.create({
    apiVersion: 'v1',
    kind: 'ServiceAccount',
    metadata: { name: 'nobody', namespace: 'default' },
  });
  const { status } = await client.post(refOf(account), 'token', {});
  nobody = createKubeClient({ ...server, token: status.token });
});

afterAll(async () => {
  client?.close();
  nobody?.close();
  await server?.stop();
});

describe('reading', () => {
  it('lists every page, and gives each item its kind', async () => {
    const labels = { set: 'many' };
    await Promise.all(
      Array.from({ length: 201 }, (_, index) =>
        client.create({
          ...CONFIG_MAP,
          metadata: { name: `many-${index}`, namespace: 'default', labels },
        }),
      ),
    );

    expect(
      await client.list(CONFIG_MAP, { labelSelector: 'set=many' }),
    ).toMatchObject(Array(201).fill(CONFIG_MAP));
  });

  it('tells a missing object from a missing API', async () => {
    const widget = { ...WIDGET, name: 'a' };

    await expect(client.get(refOf(configMap('absent')))).rejects.toMatchObject({
      reason: 'not-found',
    });
    await expect(client.get(widget)).rejects.toMatchObject({
      reason: 'not-served',
    });
    await expect(client.find(widget)).resolves.toBeUndefined();
  });

  it('tells a forbidden kind from one that is not served, though both are refused with 403', async () => {
    await expect(nobody.find(refOf(configMap('absent')))).rejects.toMatchObject(
      { reason: 'forbidden' },
    );
    await expect(nobody.list(WIDGET)).rejects.toMatchObject({
      reason: 'not-served',
    });
  });

  it('finds a kind whose plural is irregular', async () => {
    const mouse = { apiVersion: 'zoo.example.com/v1', kind: 'Mouse' };
    const crd = shortCrd(mouse, 'Cluster');
    crd.metadata.name = 'mice.zoo.example.com';
    crd.spec.names.plural = 'mice';
    await installCrds(server.admin, [crd]);

    await client.create({
      ...mouse,
      metadata: { name: 'grey', namespace: 'ignored' },
    });

    expect(await client.list(mouse)).toHaveLength(1);
  });

  it('reports a watch from a version that the server has forgotten as expired', async () => {
    const kind = { apiVersion: 'old.example.com/v1', kind: 'Relic' };
    await installCrds(server.admin, [shortCrd(kind, 'Cluster')]);
    const store = new Store();
    store.position = '1';

    await until(() =>
      expect(
        watchOnce({
          client,
          kind,
          store,
          timeout: 5_000,
          controller: new AbortController(),
          onHeard() {},
        }),
      ).rejects.toMatchObject({ reason: 'expired' }),
    );
  });
});

describe('writing', () => {
  it('refuses an unknown field, and a taken name', async () => {
    await expect(
      client.create(configMap('taken', { dtaa: {} })),
    ).rejects.toMatchObject({
      reason: 'invalid',
      message: expect.stringContaining('unknown field "dtaa"'),
    });

    await client.create(configMap('taken'));
    await expect(client.create(configMap('taken'))).rejects.toMatchObject({
      reason: 'already-exists',
    });
  });

  it('stores nothing in a dry run', async () => {
    await client.apply(configMap('dry'), { dryRun: true });

    expect(await client.find(refOf(configMap('dry')))).toBeUndefined();
  });

  it('refuses a guarded patch once the object has changed', async () => {
    const stored = await client.create(configMap('guarded'));
    await client.apply(configMap('guarded', { data: { a: '1' } }));
    const { resourceVersion } = stored.metadata;

    await expect(
      client.patch(refOf(stored), { metadata: { resourceVersion } }),
    ).rejects.toMatchObject({
      reason: 'conflict',
    });
  });

  it('deletes only the object with the given UID', async () => {
    const stored = await client.create(configMap('doomed'));

    expect(await client.delete(refOf(stored), { uid: 'a-namesake' })).toBe(
      false,
    );
    expect(await client.delete(refOf(stored), stored.metadata)).toBe(true);
    expect(await client.delete(refOf(stored), stored.metadata)).toBe(false);
  });

  it.each(['', '.', '..'])(
    'never takes the name %j for the whole collection',
    async name => {
      await expect(
        client.delete(refOf(configMap(name)), { uid: 'any' }),
      ).rejects.toThrow('is not the name of an object');
    },
  );

  it('says that a namespace is missing', async () => {
    await expect(
      client.create({ ...CONFIG_MAP, metadata: { name: 'lost' } }),
    ).rejects.toThrow('A ConfigMap belongs to a namespace');
  });
});
