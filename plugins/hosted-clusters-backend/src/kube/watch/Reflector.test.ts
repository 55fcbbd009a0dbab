import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { startLightServer } from 'hosted-clusters-sandbox';
import { startRelay } from '../__testUtils__/startRelay';
import { useCleanup } from '../__testUtils__/useCleanup';
import { QUICK_RETRIES, until } from '../__testUtils__/waiting';
import { createKubeClient } from '../createKubeClient';
import { DEFAULT_DEADLINE } from '../Transport';
import { DEFAULT_TIMING, Reflector } from './Reflector';

const NODE = { apiVersion: 'v1', kind: 'Node' };
const POD = { apiVersion: 'v1', kind: 'Pod' };

const { defer, started } = useCleanup();

async function setUp({ bookmarkMs = undefined, deadline = undefined } = {}) {
  const cluster = (await started(startLightServer({ bookmarkMs }))).addCluster(
    'one',
  );
  const relay = await started(startRelay(cluster.url));
  const client = createKubeClient({ ...cluster, url: relay.url, deadline });
  defer(() => client.close());
  async function reflect(kind, timeout, awaitTurn = undefined) {
    const states = [];
    const reflector = new Reflector(client, kind, {
      timing: { ...QUICK_RETRIES, timeout, grace: 50 },
      awaitTurn,
      onState: () => states.push(reflector.state),
    });
    reflector.start();
    defer(() => reflector.stop());
    await until(() => reflector.state === 'synced');
    return Object.assign(reflector, { states });
  }
  return { cluster, client, relay, reflect };
}

describe('Reflector', () => {
  it('asks for nothing while bookmarks come, and follows their version', async () => {
    const { cluster, reflect } = await setUp({ bookmarkMs: 20 });
    const nodes = await reflect(NODE, 60_000);

    cluster.put({ ...POD, metadata: { name: 'unrelated' } });

    await until(() => nodes.store.position === String(cluster.version));
    expect(cluster.requests).toBe(2);
  });

  it('opens a quiet watch anew on the same connection, and stays fresh', async () => {
    const { cluster, relay, reflect } = await setUp();
    const nodes = await reflect(NODE, 50);

    await until(() => cluster.requests >= 6);

    expect(nodes.states).toEqual(['synced']);
    expect(relay.connections()).toBe(1);
    await until(() => cluster.watches === 1);
  });

  it('lists again when the cluster is behind the version that it watches from', async () => {
    const { cluster, reflect } = await setUp();
    const nodes = await reflect(NODE, 200);

    nodes.store.apply('ADDED', {
      ...NODE,
      metadata: { name: 'lost', resourceVersion: `${cluster.version + 1000}` },
    });

    await until(() => expect(nodes.items()).toEqual([]));
    expect(nodes.states).toEqual(['synced']);
  });

  it('gives up a silent HTTP/2 connection for all of the watches on it', async () => {
    const { cluster, relay, reflect } = await setUp({ deadline: 2_000 });
    const pods = await reflect(POD, 600_000);
    const nodes = await reflect(NODE, 200);

    relay.freeze();
    cluster.put({ ...POD, metadata: { name: 'new' } });

    await until(() => pods.items().length === 1);
    await until(() =>
      expect(nodes.states.slice(-2)).toEqual(['stale', 'synced']),
    );
  });

  it('is stale at once when another watch gives up the silent connection that it waits on', async () => {
    const { client, relay, reflect } = await setUp({ deadline: 600_000 });
    const nodes = await reflect(NODE, 200, () => new Promise(() => {}));
    let answered;
    const open = client.transport.open.bind(client.transport);
    client.transport.open = (...call) => {
      relay.goSilent();
      answered = open(...call);
      return answered;
    };
    await until(() => answered !== undefined);

    client.transport.reset();

    await until(() => expect(nodes.states).toEqual(['synced', 'stale']));
    expect(nodes.error.message).not.toContain('its turn');
    expect(relay.connections()).toBe(1);
  });

  it.each(['version', 'watch'])(
    'is stale while its next %s takes too long, and is fresh only after a list',
    async slow => {
      const { client, reflect } = await setUp({ deadline: 1_000 });
      const nodes = await reflect(NODE, 200);
      const { transport } = client;
      const { promise: released, resolve: release } = Promise.withResolvers();
      defer(release);
      let isHeld = false;
      const before = (object, method, first) => {
        const original = object[method].bind(object);
        object[method] = async (...call) => {
          await first(...call);
          return original(...call);
        };
      };
      const hold = () => {
        isHeld = true;
        return released;
      };
      before(client, 'version', () => {
        // From here on no call gives up by itself.
        transport.deadline = 600_000;
        if (slow === 'watch') {
          before(transport, 'open', ({ query }) => query?.watch && hold());
        }
        return slow === 'version' && hold();
      });
      const events = nodes.states;
      events.length = 0;
      before(nodes.store, 'replace', () => events.push('listed'));
      await until(() => isHeld && nodes.state === 'stale');

      release();

      await until(() => expect(events).toContain('synced'));
      expect(events.filter(event => event !== 'stale')[0]).toBe('listed');
    },
  );

  it('stays fresh through a pause of its own process', async () => {
    const { cluster, reflect } = await setUp({ deadline: 2_000 });
    const nodes = await reflect(NODE, 200);
    let requests = Infinity;
    jest.spyOn(nodes.store, 'apply').mockImplementationOnce(() => {
      nodes.states.length = 0;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2_300);
      requests = cluster.requests;
    });

    cluster.put({ ...NODE, metadata: { name: 'new' } });

    await until(() => cluster.requests >= requests + 2);
    expect(nodes.states).toEqual([]);
  });

  it('gives the opening of a watch the deadline of any call', async () => {
    const { cluster, client, reflect } = await setUp({ deadline: 1_000 });
    const nodes = await reflect(NODE, 600_000);
    jest
      .spyOn(client.transport, 'readCredentials')
      .mockImplementationOnce(async signal => {
        await once(signal, 'abort');
        throw signal.reason;
      });

    client.transport.reset();
    cluster.put({ ...NODE, metadata: { name: 'new' } });

    await until(() => expect(nodes.states).toContain('stale'));
    await until(() => nodes.items().length === 1);
  });

  it('is stale while it waits long for its turn after a broken connection', async () => {
    const { relay, reflect } = await setUp();
    const nodes = await reflect(NODE, 600_000, () => new Promise(() => {}));

    relay.stop();

    await until(() => expect(nodes.states).toEqual(['synced', 'stale']));
    expect(nodes.error.message).toContain('its turn');
  });
});

describe('a watch of which only the headers arrive', () => {
  const ROUND = 2 * DEFAULT_TIMING.timeout;

  beforeEach(() => jest.useFakeTimers({ doNotFake: ['nextTick'] }));
  afterEach(() => jest.useRealTimers());

  /** `atTimeout` is called with a watch's body and the events held back, when the server ends that watch. */
  async function reflectThrough(atTimeout) {
    const items = [];
    const client = {
      discovery: { at: (_, call) => call('/nodes') },
      version: jest.fn(async () => `${items.length}`),
      pages: jest.fn(async function* pages() {
        yield { items, resourceVersion: `${items.length}` };
      }),
      transport: {
        deadline: DEFAULT_DEADLINE,
        explain: error => error,
        open: jest.fn(async ({ query }, signal) => {
          const body = new PassThrough({ signal });
          setTimeout(() => {
            const events = items
              .slice(Number(query.resourceVersion))
              .map(object => `${JSON.stringify({ type: 'ADDED', object })}\n`);
            atTimeout(body, events.join(''));
          }, query.timeoutSeconds * 1000);
          return body;
        }),
      },
    };
    const nodes = new Reflector(client, NODE);
    nodes.start();
    defer(() => nodes.stop());
    await jest.advanceTimersByTimeAsync(0);
    const addNode = () =>
      items.push({ metadata: { name: 'new', resourceVersion: '1' } });
    return { client, nodes, addNode };
  }

  it('is asked to end soon, which makes a buffering proxy deliver it', async () => {
    const { client, nodes, addNode } = await reflectThrough((body, events) =>
      body.end(events),
    );

    addNode();
    await jest.advanceTimersByTimeAsync(ROUND);

    expect(nodes.items()).toHaveLength(1);
    expect(client.pages).toHaveBeenCalledTimes(1);
  });

  it('gives way to a list when not even its end arrives', async () => {
    const { nodes, addNode } = await reflectThrough(() => {});

    addNode();
    await jest.advanceTimersByTimeAsync(ROUND + 1);

    expect(nodes.items()).toHaveLength(1);
  });

  it('costs no list, and under two calls a minute, for a kind without bookmarks', async () => {
    const { client, nodes } = await reflectThrough(body => body.end());

    await jest.advanceTimersByTimeAsync(10 * 60_000);

    expect(nodes.state).toBe('synced');
    expect(client.pages).toHaveBeenCalledTimes(1);
    expect(
      client.version.mock.calls.length +
        client.transport.open.mock.calls.length,
    ).toBeLessThan(20);
  });
});

it('notices silence within 90 s by default, and outwaits a bookmark', () => {
  expect(DEFAULT_TIMING.timeout + DEFAULT_DEADLINE).toBeLessThan(90_000);
  expect(DEFAULT_TIMING.timeout).toBeGreaterThan(60_000);
});
