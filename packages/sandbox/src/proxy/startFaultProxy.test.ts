import { configMap, openWatch } from '../__testUtils__/openWatch';
import { KubeClient } from '../kube/KubeClient';
import { startLightServer } from '../light/startLightServer';
import { waitFor } from '../process/waitFor';
import { startFaultProxy } from './startFaultProxy';

jest.setTimeout(120_000);

const PATH = '/api/v1/configmaps';

describe('startFaultProxy', () => {
  let server;
  let cluster;
  let proxy;
  let client;
  const stored = () =>
    cluster.list(configMap('')).map(one => one.metadata.name);

  beforeEach(async () => {
    server = await startLightServer();
    cluster = server.addCluster('target');
    proxy = await startFaultProxy(cluster);
    client = new KubeClient({ ...proxy, token: cluster.token });
  });
  afterEach(async () => {
    await proxy.stop();
    await server.stop();
  });

  it('refuses connections until it is healed', async () => {
    await proxy.refuse();
    await expect(client.request('GET', PATH)).rejects.toThrow('ECONNREFUSED');

    await proxy.heal();
    await expect(client.request('GET', PATH)).resolves.toMatchObject({
      items: [],
    });
  });

  it('answers only the matching requests with a status', async () => {
    proxy.answer(429, /^POST/);

    await expect(client.create(configMap('a'))).rejects.toMatchObject({
      status: 429,
    });
    expect(await client.list('v1', 'ConfigMap')).toEqual([]);
  });

  it('holds only the matching requests, for as long as their connections last', async () => {
    proxy.hold(/^POST/);
    const outcome = client.create(configMap('a')).catch(error => error.message);
    await waitFor(() =>
      expect(proxy.held()).toEqual([expect.stringMatching(/^POST /)]),
    );
    expect(await client.list('v1', 'ConfigMap')).toEqual([]);

    await proxy.heal();
    await client.create(configMap('b'));
    proxy.dropConnections();

    expect(await outcome).toBe('socket hang up');
    await waitFor(() => expect(proxy.held()).toEqual([]));
    expect(stored()).toEqual(['b']);
  });

  it('passes a held write on when it is released', async () => {
    proxy.hold(/^POST/);
    const created = client.create(configMap('a'));
    await waitFor(() => expect(proxy.held()).toHaveLength(1));

    proxy.release();
    await created;

    expect(stored()).toEqual(['a']);
    expect(proxy.held()).toEqual([]);
    expect(proxy.writes).toEqual([expect.stringMatching(/^POST /)]);
  });

  it('leaves a watch open and silent, while a later one sees changes', async () => {
    const silenced = await openWatch(client, PATH);
    proxy.goSilent();
    await proxy.heal();
    const later = await openWatch(client, PATH);
    cluster.put(configMap('a'));

    await waitFor(() => later.events.length === 1);
    expect(silenced).toEqual({ events: [], isOpen: true });
  });

  it.each([
    ['before', ['a']],
    ['after', ['a', 'b']],
  ])(
    'cuts %s the second write, and everything after it',
    async (when, expected) => {
      const cut = proxy.cutAtWrite(2, when);
      await client.create(configMap('a'));
      await client.request('POST', `${PATH}?dryRun=All`, {
        body: configMap('dry'),
      });

      await expect(client.create(configMap('b'))).rejects.toThrow(
        'socket hang up',
      );
      await cut;
      await expect(client.create(configMap('c'))).rejects.toThrow(
        'socket hang up',
      );
      expect(stored()).toEqual(expected);
      expect(proxy.writes).toHaveLength(expected.length);
    },
  );

  it('can lose one reply alone', async () => {
    proxy.cutAtWrite(1, 'after', { once: true });

    await expect(client.create(configMap('a'))).rejects.toThrow(
      'socket hang up',
    );
    await client.create(configMap('b'));
    expect(stored()).toEqual(['a', 'b']);
  });
});
