import { once } from 'node:events';
import { connect } from 'node:http2';
import { json } from 'node:stream/consumers';
import { configMap, openWatch } from '../__testUtils__/openWatch';
import { managedClusterCrd } from '../crds/hubCrds';
import { KubeClient } from '../kube/KubeClient';
import { waitFor } from '../process/waitFor';
import { startLightServer } from './startLightServer';

jest.setTimeout(120_000);

const PATH = '/api/v1/configmaps';
const names = ({ items }) => items.map(item => item.metadata.name);

let server;
let cluster;
let admin;
const list = query =>
  admin.request('GET', `${PATH}?${new URLSearchParams(query)}`);

beforeAll(async () => {
  server = await startLightServer({ bookmarkMs: 20 });
});
afterAll(() => server.stop());

beforeEach(() => {
  const objects = [
    configMap('a', { tier: 'web' }),
    configMap('b', { tier: 'db' }),
    configMap('c'),
  ];
  cluster = server.addCluster('one', { objects });
  admin = cluster.admin;
});
afterEach(() => server.removeCluster('one'));

describe('credentials', () => {
  it('tell clusters apart, by token or by client certificate over HTTP/2', async () => {
    const other = server.addCluster('other', { objects: [configMap('z')] });
    const session = connect(server.url, {
      ca: atob(server.caData),
      ...(await server.issueCertificate('other')),
    });
    const stream = session.request({ ':path': PATH });
    await once(stream, 'response');

    expect(names(await json(stream))).toEqual(['z']);
    expect(names(await other.admin.request('GET', PATH))).toEqual(['z']);
    expect(names(await list())).toEqual(['a', 'b', 'c']);
    session.close();
  });

  it('from a TokenRequest end with their ServiceAccount', async () => {
    const account = await admin.create({
      ...configMap('me'),
      kind: 'ServiceAccount',
    });
    const { status } = await admin.request(
      'POST',
      `${await admin.objectPath(account)}/token`,
      { body: {} },
    );
    const user = new KubeClient({ ...server, token: status.token });
    await user.request('GET', PATH);

    await admin.delete(account);
    await expect(user.request('GET', PATH)).rejects.toMatchObject({
      status: 401,
    });
  });
});

describe('a list', () => {
  it('comes in pages of one version, and a page from before a compaction is gone', async () => {
    const first = await list({ limit: 2 });
    cluster.put(configMap('d'));
    const next = { limit: 2, continue: first.metadata.continue };
    const second = await list(next);

    expect([names(first), names(second)]).toEqual([
      ['a', 'b'],
      ['c', 'd'],
    ]);
    expect(second.metadata).toEqual({
      resourceVersion: first.metadata.resourceVersion,
    });
    cluster.compact();
    await expect(list(next)).rejects.toMatchObject({ status: 410 });
  });

  it.each([
    [{ labelSelector: 'tier=web' }, ['a']],
    [{ labelSelector: 'tier,tier!=web' }, ['b']],
    [{ labelSelector: '!tier' }, ['c']],
    [{ labelSelector: 'tier in (web, db)' }, ['a', 'b']],
    [{ fieldSelector: 'metadata.name!=a' }, ['b', 'c']],
  ])('selects by %j', async (query, expected) => {
    expect(names(await list(query))).toEqual(expected);
  });

  it('is a plain-text 404 until its CRD is there', async () => {
    const path = '/apis/cluster.open-cluster-management.io/v1/managedclusters';
    await expect(admin.request('GET', path)).rejects.toThrow(
      '404 page not found',
    );

    await admin.create(managedClusterCrd());
    expect(
      await admin.list(
        'cluster.open-cluster-management.io/v1',
        'ManagedCluster',
      ),
    ).toEqual([]);
  });
});

describe('a watch', () => {
  it('replays what was missed, and shows an object that leaves its selector as deleted', async () => {
    const { resourceVersion } = (await list()).metadata;
    cluster.put(configMap('c', { tier: 'web' }));
    const watch = await openWatch(admin, PATH, {
      resourceVersion,
      labelSelector: 'tier=web',
    });
    cluster.put(configMap('a'));

    await waitFor(() =>
      expect(
        watch.events.map(
          ({ type, object }) => `${type} ${object.metadata.name}`,
        ),
      ).toEqual(['ADDED c', 'DELETED a']),
    );
  });

  it('sends bookmarks, and ends at its timeout', async () => {
    const { resourceVersion } = (await list()).metadata;
    const watch = await openWatch(admin, PATH, {
      resourceVersion,
      allowWatchBookmarks: true,
      timeoutSeconds: 1,
    });

    await waitFor(() => !watch.isOpen);
    expect(watch.events[0]).toMatchObject({
      type: 'BOOKMARK',
      object: { metadata: { resourceVersion } },
    });
    expect(cluster.watches).toBe(0);
  });

  it('gives 410 from before a compaction', async () => {
    const { resourceVersion } = (await list()).metadata;
    cluster.compact();
    const watch = await openWatch(admin, PATH, { resourceVersion });

    await waitFor(() =>
      expect(watch.events).toMatchObject([
        { type: 'ERROR', object: { code: 410 } },
      ]),
    );
  });
});

describe('a write', () => {
  it('conflicts on a taken name, an old version and another UID', async () => {
    const old = await admin.get('v1', 'ConfigMap', 'a', 'default');
    await admin.patch(old, { data: { key: 'value' } });
    const conflict = { status: 409 };

    await expect(admin.create(configMap('a'))).rejects.toMatchObject(conflict);
    await expect(
      admin.patch(old, { metadata: old.metadata }),
    ).rejects.toMatchObject(conflict);
    await expect(
      admin.delete(old, { preconditions: { uid: 'other' } }),
    ).rejects.toMatchObject(conflict);
  });

  it('changes nothing in a dry run', async () => {
    await admin.request(
      'POST',
      '/api/v1/namespaces/default/configmaps?dryRun=All',
      { body: configMap('d') },
    );

    expect(names(await list())).toEqual(['a', 'b', 'c']);
  });

  it('deletes an object only once its finalizers have gone', async () => {
    const held = await admin.patch(configMap('a'), {
      metadata: { finalizers: ['example.com/hold'] },
    });
    await admin.delete(held);
    expect(cluster.get(held).metadata.deletionTimestamp).toBeDefined();

    await admin.patch(held, { metadata: { finalizers: null } });
    expect(cluster.get(held)).toBeUndefined();
  });
});
