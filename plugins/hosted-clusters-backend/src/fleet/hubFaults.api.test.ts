/* eslint jest/expect-expect: [warn, { assertFunctionNames: [expect, backend.recoverWith] }] */
import { writeFileSync } from 'node:fs';
import {
  hubCrds,
  installCrds,
  runningCluster,
  startFaultProxy,
} from 'hosted-clusters-sandbox';
import { HOUR, MINUTE } from '../__testUtils__/startReplica';
import { useHub } from '../__testUtils__/useHub';
import { useCleanup } from '../kube/__testUtils__/useCleanup';
import { until } from '../kube/__testUtils__/waiting';
import { quickenFleets } from './__testUtils__/quickenFleets';
import { HYPERSHIFT, madeByPortal } from './__testUtils__/startFleet';
import { useCatalog } from './__testUtils__/useCatalog';

jest.mock('./createFleet');

const { file, started } = useCleanup();
const hub = useHub({ operator: false });
const catalog = useCatalog(hub.databases);

const VIEWS = [
  '/clusters',
  '/clusters/shop',
  '/clusters/shop/health',
  '/clusters/shop/overview',
  '/clusters/sandbox/health',
];

const versionsOf = objects =>
  objects
    .map(({ metadata }) => `${metadata.name}@${metadata.resourceVersion}`)
    .sort();

function manifestsOf(name) {
  // It has all that the portal records, so the reconciler has no reason to write.
  const records = {
    'hosted-clusters/access':
      '{"role":"cluster-admin","maxTokenLifetime":28800000}',
    'hosted-clusters/parts': '{"objects":[]}',
    'hosted-clusters/applied':
      '{"choices":{},"sharedRegistries":[],"digests":{}}',
  };
  const manifests = runningCluster(name, {
    annotations: { ...madeByPortal(name), ...records },
  });
  manifests.hostedCluster.metadata.finalizers = [];
  return manifests;
}

async function addCluster(name) {
  const { hostedCluster, nodePool } = manifestsOf(name);
  await hub.admin.apply(nodePool);
  await hub.admin.create(hostedCluster);
}

/** The whole backend behind a fault proxy. Its reconciler runs whenever a test waits. */
async function start({ direct = false, ...options } = {}) {
  quickenFleets(options);
  const proxy = await started(startFaultProxy(hub.sandbox.hub));
  const { url, caData } = direct ? hub.sandbox.hub : proxy;
  const tokenFile = file(hub.sandbox.backendToken);
  const backend = await hub.start({
    config: { hubs: [{ name: 'sandbox', url, caData, tokenFile }] },
  });
  const { fleet } = backend.services;
  const removed = [];
  fleet.subscribe(({ id, after }) => after || removed.push(id));
  await backend.pass();
  catalog.follow(backend);
  const entities = await catalog.untilHolds('sandbox', 'shop');
  catalog.mutations.length = 0;

  /** The requests on whose behalf the hub was called. */
  const askedFor = [];
  const { transport } = fleet.hub('sandbox').client;
  const open = transport.open.bind(transport);
  transport.open = (...call) => {
    if (backend.requestServed()) {
      askedFor.push(backend.requestServed());
    }
    return open(...call);
  };
  async function expectViewsWithoutHub() {
    expect(
      await Promise.all(VIEWS.map(path => backend.api(`GET ${path}`))),
    ).toMatchObject(VIEWS.map(() => ({ status: 200 })));
    expect(askedFor).toEqual([]);
  }

  const untilEqual = () =>
    backend.until(async () => {
      const entries = [...fleet.hub('sandbox').entries()];
      expect(fleet.hub('sandbox').problem).toBeUndefined();
      expect(entries.filter(({ cluster }) => cluster.stale)).toEqual([]);
      expect(versionsOf(entries.map(entry => entry.hostedCluster))).toEqual(
        versionsOf(await hub.admin.list(HYPERSHIFT, 'HostedCluster')),
      );
      const pools = await hub.admin.list(HYPERSHIFT, 'NodePool');
      expect(versionsOf(entries.flatMap(entry => entry.nodePools))).toEqual(
        versionsOf(pools.filter(({ spec }) => fleet.get(spec.clusterName))),
      );
    });

  return {
    ...backend,
    proxy,
    tokenFile,
    fleet,
    entities,
    askedFor,
    expectViewsWithoutHub,
    untilEqual,
    async untilStale(reason) {
      await backend.until(async () => {
        expect(fleet.hub('sandbox').problem).toMatch(reason);
        expect(await backend.get('shop')).toMatchObject({
          status: 'unknown',
          stale: true,
        });
      });
      await expectViewsWithoutHub();
      expect(fleet.catalogFeed()).toMatchObject({
        items: [{ id: 'sandbox' }, { id: 'shop' }],
        unsyncedHubs: ['sandbox'],
      });
      await catalog.caughtUp();
      expect(catalog.mutations).toEqual([]);
    },
    /** Makes changes that the backend may not be told of, ends the fault, and checks that nothing was lost. */
    async recoverWith(heal) {
      await addCluster('blog');
      await hub.annotate('shop', { 'hosted-clusters/protected': 'true' });
      await heal();
      await untilEqual();
      await until(() =>
        expect(fleet.catalogFeed()).toMatchObject({
          items: [{ id: 'blog' }, { id: 'sandbox' }, { id: 'shop' }],
          unsyncedHubs: [],
        }),
      );
      expect(await hub.objectsOf('shop')).toEqual([
        'HostedCluster/shop',
        'NodePool/shop',
      ]);
      expect(await catalog.untilHolds('blog', 'sandbox', 'shop')).toMatchObject(
        entities,
      );
      expect(catalog.mutations).not.toEqual([]);
      expect([removed, proxy.writes]).toEqual([[], []]);
    },
  };
}

beforeEach(() => addCluster('shop'));

it('sends the catalog nothing while the fleet is idle, nor for a change that no entity shows', async () => {
  const backend = await start();

  await hub.annotate('shop', { 'hosted-clusters/protected': 'true' });
  await backend.untilEqual();
  for (let minute = 0; minute < 10; minute++) {
    backend.clock.advance(MINUTE);
    await backend.pass();
    await catalog.caughtUp();
  }
  expect(catalog.mutations).toEqual([]);

  await hub.annotate('shop', { 'hosted-clusters/owner': 'team-b' });
  await until(() => expect(catalog.mutations).not.toEqual([]));
});

it('answers views while a silence of the hub has yet to be noticed', async () => {
  // With this deadline, a view that waited for the hub would never answer.
  const backend = await start({ deadline: HOUR });
  await backend.api('PATCH /clusters/shop', { lifetime: '2h' });
  expect(backend.askedFor.splice(0)).toContain('PATCH /clusters/shop');

  backend.proxy.goSilent();

  await backend.expectViewsWithoutHub();
});

describe('the cache equals the hub, and no cluster or entity has gone, after', () => {
  it('a restart of the API server', async () => {
    const backend = await start({ direct: true });

    await hub.sandbox.hub.restart(() =>
      backend.untilStale('the connection was refused'),
    );

    await backend.recoverWith(() => {});
  });

  it('the loss of the history from which its watches resume', async () => {
    const backend = await start({ deadline: HOUR });
    const { transport } = backend.fleet.hub('sandbox').client;
    const explain = jest.spyOn(transport, 'explain');
    backend.proxy.hold(/watch=true/);
    backend.proxy.dropConnections();
    await until(() =>
      expect(backend.proxy.held().join()).toContain('/hostedclusters?'),
    );

    await backend.recoverWith(async () => {
      // An API server keeps no history from before its start.
      await hub.sandbox.hub.restart();
      await until(() => hub.admin.list(HYPERSHIFT, 'HostedCluster'));
      backend.proxy.release();
    });

    expect(explain).toHaveBeenCalledWith(
      expect.objectContaining({
        code: 410,
        message: expect.stringContaining('too old resource version'),
      }),
    );
  });

  it.each([410, 429, 500, 403])('answers of %d', async status => {
    const backend = await start();

    backend.proxy.answer(status);
    await backend.untilStale(`answered ${status}`);

    await backend.recoverWith(backend.proxy.heal);
  });

  it('a token that is refused until it has been rotated', async () => {
    const backend = await start();

    writeFileSync(backend.tokenFile, 'expired');
    backend.proxy.answer(401);
    await backend.untilStale("refused the portal's credentials");
    await backend.proxy.heal();

    await backend.recoverWith(() =>
      writeFileSync(backend.tokenFile, hub.sandbox.backendToken),
    );
  });

  it('a connection that goes silent', async () => {
    const backend = await start({ timing: { timeout: 500 }, deadline: 2_000 });

    backend.proxy.goSilent();
    await until(() => backend.fleet.get('shop').cluster.stale);
    await backend.untilStale('did not answer in time');

    await backend.recoverWith(backend.proxy.heal);
  });

  it('a start while the hub is down', async () => {
    const backend = await start();
    const { url, caData } = backend.proxy;
    await backend.proxy.refuse();

    const restarted = await hub.start({
      config: { hubs: [{ ...hub.sandbox.config.hubs[0], url, caData }] },
      awaitSync: false,
    });
    catalog.follow(restarted);
    await backend.untilStale('the connection was refused');
    expect(restarted.services.fleet.get('shop')).toBeUndefined();

    await backend.recoverWith(backend.proxy.heal);
  });

  it('a connection that breaks, and new ones that are never answered', async () => {
    const backend = await start({ deadline: 2_000 });

    backend.proxy.goSilent();
    backend.proxy.dropConnections();
    await until(() => backend.fleet.get('shop').cluster.stale);
    await backend.untilStale('did not answer in time');

    await backend.recoverWith(backend.proxy.heal);
  });
});

it("follows HyperShift's CRDs as they go and come, and deletes nothing itself", async () => {
  const crd = hubCrds().find(({ spec }) => spec.names.kind === 'HostedCluster');
  const backend = await start();
  const pool = await hub.nodePool('shop');

  await hub.admin.delete(crd);
  await until(async () =>
    expect(await backend.get('sandbox')).toMatchObject({
      status: 'unavailable',
      stale: false,
      rootFinding: { cause: 'api-unavailable' },
    }),
  );
  await backend.pass();
  await catalog.caughtUp();

  // The API server has deleted the HostedCluster with its CRD, so this one is a namesake.
  await until(() => installCrds(hub.admin, [crd]));
  const { metadata } = await until(() =>
    hub.admin.create(manifestsOf('shop').hostedCluster),
  );
  await backend.untilEqual();
  await until(async () =>
    expect((await backend.get('sandbox')).status).toBe('healthy'),
  );
  await backend.until(async () =>
    expect(await backend.knex('reservations').pluck('key')).toEqual([
      metadata.uid,
    ]),
  );

  expect(backend.proxy.writes).toEqual([]);
  expect(await hub.nodePool('shop')).toEqual(pool);
  expect(await catalog.untilHolds('sandbox', 'shop')).toMatchObject({
    sandbox: backend.entities.sandbox,
  });
});
