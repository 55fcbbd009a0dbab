/* eslint jest/expect-expect: [warn, { assertFunctionNames: [expect, fleet.shows, fleet.healthy] }] */
import { Session } from 'node:inspector/promises';
import { startFaultProxy } from 'hosted-clusters-sandbox';
import { until } from '../kube/__testUtils__/waiting';
import { madeByPortal, withCondition } from './__testUtils__/startFleet';
import { useLightHubs } from './__testUtils__/useLightHubs';

const world = useLightHubs();

const names = (prefix, count) =>
  Array.from({ length: count }, (_, index) => `${prefix}-${index}`);

function takeDown(cluster) {
  cluster.failWith = 503;
  cluster.endWatches();
}

async function collectGarbage() {
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage');
  await new Promise(setImmediate);
  session.disconnect();
}

describe('a guest that cannot be reached', () => {
  const behindProxy = hub =>
    world.addCluster(hub, 'shop', {
      via: guest => world.started(startFaultProxy(guest)),
    });

  it.each(['refuse', 'goSilent'])(
    'has unknown operators after %s, and what changed meanwhile after its return',
    async fault => {
      const hub = world.addHub('east');
      const { guest, endpoint: proxy, operator } = await behindProxy(hub);
      const fleet = world.start([hub], {
        timing: { timeout: 500 },
        deadline: 2_000,
      });
      await fleet.healthy('shop');

      await proxy[fault]();
      await fleet.shows('shop', {
        health: {
          status: 'unknown',
          operators: Array(21).fill({ status: 'unknown' }),
        },
      });

      guest.put(withCondition(operator('dns'), 'Degraded', 'True'));
      await proxy.heal();
      await fleet.shows('shop', {
        health: { status: 'degraded', stale: false },
      });
    },
  );

  it("is the portal's problem while the hub calls it well, and the cluster's once the hub does not", async () => {
    const hub = world.addHub('east');
    const { endpoint: proxy, hostedCluster } = await behindProxy(hub);
    await proxy.refuse();
    const fleet = world.start([hub]);
    await until(() =>
      expect(JSON.stringify(fleet.get('shop').health)).toContain(
        'the connection was refused',
      ),
    );
    expect(fleet.get('shop').health.status).toBe('unknown');

    const down = ['Available', 'KubeAPIServerAvailable', 'EtcdAvailable'];
    hub.put(
      down.reduce(
        (object, type) => withCondition(object, type, 'False'),
        hostedCluster,
      ),
    );

    await fleet.shows('shop', {
      cluster: { status: 'unavailable', rootFinding: { severity: 'error' } },
    });
  });
});

it('goes on with two hubs while the third is down', async () => {
  const hubs = names('hub', 3).map(name => world.addHub(name));
  const clusters = await Promise.all(
    hubs.map((hub, index) => world.addCluster(hub, `shop-${index}`)),
  );
  const fleet = world.start(hubs);
  await Promise.all(names('shop', 3).map(fleet.healthy));

  takeDown(hubs[0]);
  await fleet.shows('shop-0', { cluster: { status: 'unknown', stale: true } });
  clusters[1].guest.put(
    withCondition(clusters[1].operator('dns'), 'Degraded', 'True'),
  );
  await world.addCluster(hubs[2], 'new');

  await fleet.shows('shop-1', {
    cluster: { status: 'degraded', stale: false },
  });
  await fleet.healthy('new');
  expect(fleet.catalogFeed().unsyncedHubs).toEqual(['hub-0']);
  hubs[0].failWith = undefined;
  await fleet.healthy('shop-0');
  expect(fleet.removed).toEqual([]);
});

it('goes on while a hundred guests are down, and spreads their return', async () => {
  const hub = world.addHub('east');
  const ids = names('shop', 100);
  const down = await Promise.all(ids.map(id => world.addCluster(hub, id)));
  const other = await world.addCluster(hub, 'other');
  const fleet = world.start([hub]);
  const untilAll = status =>
    until(() => ids.every(id => fleet.get(id)?.cluster.status === status));
  await untilAll('healthy');

  down.forEach(({ guest }) => takeDown(guest));
  await untilAll('unknown');
  other.guest.put(withCondition(other.operator('dns'), 'Degraded', 'True'));
  await fleet.shows('other', { cluster: { status: 'degraded' } });

  const began = performance.now();
  down.forEach(({ guest }) => (guest.failWith = undefined));
  await untilAll('healthy');
  // Unpaced, each would be back within the 100 ms of its backoff.
  expect(performance.now() - began).toBeGreaterThan(1_000);
  expect(fleet.removed).toEqual([]);
});

it('keeps the clusters of a hub whose API is missing for a moment', async () => {
  const hub = world.addHub('east');
  await world.addCluster(hub, 'shop');
  const fleet = world.start([hub], { timing: { grace: 600_000 } });
  await fleet.healthy('shop');
  const crd = hub.get({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'hostedclusters.hypershift.openshift.io' },
  });

  hub.remove(crd);
  await fleet.shows('shop', { cluster: { stale: true } });
  hub.put(crd);

  await fleet.healthy('shop');
  expect(fleet.removed).toEqual([]);
});

it('lists again when its place in the history is gone, and is never stale', async () => {
  const hub = world.addHub('east');
  const { hostedCluster } = await world.addCluster(hub, 'gone');
  await world.addCluster(hub, 'kept');
  const fleet = world.start([hub]);
  await fleet.healthy('kept');
  const stale = [];
  fleet.subscribe(({ id, after }) => after?.cluster.stale && stale.push(id));

  hub.endWatches();
  hub.remove(hostedCluster);
  hub.compact();

  await until(() => expect(fleet.removed).toEqual(['gone']));
  expect(stale).toEqual([]);
});

it('keeps no memory, socket or timer of ten thousand creations and deletions', async () => {
  const hub = world.addHub('east');
  const { hostedCluster, secret } = await world.addCluster(hub, 'shop');
  const fleet = world.start([hub]);
  await fleet.healthy('shop');
  await fleet.healthy('east');
  const handles = () =>
    process.getActiveResourcesInfo().filter(type => /Timeout|TCP/.test(type))
      .length;
  const before = { connections: world.light.connections(), handles: handles() };

  const kept = [];
  for (const round of names('round', 10)) {
    const objects = names(round, 500).map(name =>
      hub.put({
        ...hostedCluster,
        metadata: {
          name,
          namespace: secret.metadata.namespace,
          annotations: madeByPortal(name),
        },
      }),
    );
    await fleet.healthy(`${round}-0`);
    await until(() => fleet.get(`${round}-499`) !== undefined);
    kept.push(
      ...objects.map(
        ({ metadata }) => new WeakRef(fleet.get(metadata.name).hostedCluster),
      ),
    );
    objects.forEach(object => hub.remove(object));
    await until(() => [...fleet.entries()].length === 2);
  }

  expect(fleet.removed).toHaveLength(5_000);
  await until(() => expect(world.light.connections()).toBe(before.connections));
  await until(() => expect(handles()).toBeLessThanOrEqual(before.handles));
  await until(async () => {
    await collectGarbage();
    expect(kept.filter(reference => reference.deref())).toHaveLength(0);
  });
});

it('leaves no connection when it stops, also to a hub that is silent', async () => {
  const [east, west] = [world.addHub('east'), world.addHub('west')];
  await world.addCluster(east, 'shop');
  const proxy = await world.started(startFaultProxy(west));
  Object.assign(west.config, { url: proxy.url, caData: proxy.caData });
  proxy.goSilent();
  const fleet = world.start([east, west], { deadline: 600_000 });
  await fleet.healthy('shop');
  await until(() => proxy.requests.length > 0);

  await fleet.stop();

  await until(() => world.light.connections() === 0);
});
