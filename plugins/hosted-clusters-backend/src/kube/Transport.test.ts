import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import {
  freePort,
  startFaultProxy,
  startLightServer,
} from 'hosted-clusters-sandbox';
import { startConnectProxy } from './__testUtils__/startConnectProxy';
import { startRelay } from './__testUtils__/startRelay';
import { useCleanup } from './__testUtils__/useCleanup';
import { until } from './__testUtils__/waiting';
import { createKubeClient } from './createKubeClient';

const NODE = { apiVersion: 'v1', kind: 'Node' };
const node = { ...NODE, metadata: { name: 'a' } };

const { defer, file, started } = useCleanup();
let light;
let cluster;

beforeEach(async () => {
  light = await started(startLightServer());
  cluster = light.addCluster('one');
});

function connect(overrides = {}) {
  const { url, caData, token } = cluster;
  const client = createKubeClient({
    url,
    caData,
    token,
    label: 'Hub one',
    ...overrides,
  });
  defer(() => client.close());
  return client;
}

async function behindFaults(overrides = {}) {
  const proxy = await started(startFaultProxy(cluster));
  const { url, caData } = proxy;
  return { proxy, client: connect({ url, caData, ...overrides }) };
}

/** A server that is no Kubernetes API. */
async function impostor(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  defer(() => server.close());
  return connect({ url: `http://127.0.0.1:${server.address().port}` });
}

describe('connections', () => {
  it('makes fifty calls at once over one', async () => {
    const client = connect();

    await Promise.all(Array.from({ length: 50 }, () => client.list(NODE)));

    expect(light.connections()).toBe(1);
  });

  it('verifies TLS unless that is turned off', async () => {
    await expect(
      connect({ caData: undefined }).list(NODE),
    ).rejects.toMatchObject({
      reason: 'unreachable',
      message: 'Hub one cannot be reached: its certificate is not trusted.',
    });
    await expect(
      connect({ caData: undefined, skipTLSVerify: true }).list(NODE),
    ).resolves.toEqual([]);
  });

  it("trusts an extra CA beside the cluster's own", async () => {
    const { proxy } = await behindFaults();
    const extraCa = atob(proxy.caData);

    await expect(
      connect({ url: proxy.url, extraCa }).list(NODE),
    ).resolves.toEqual([]);
    await expect(connect({ extraCa }).list(NODE)).resolves.toEqual([]);
  });

  it("says that a proxy refused, without the proxy's password", async () => {
    const proxy = await started(startConnectProxy());
    const proxyUrl = proxy.url.replace('hunter2', 'mistyped');

    await expect(connect({ proxyUrl }).list(NODE)).rejects.toMatchObject({
      message: 'Hub one cannot be reached: the proxy answered 407.',
    });
  });

  it('says that a port is closed', async () => {
    const url = `https://127.0.0.1:${await freePort()}`;

    await expect(connect({ url }).find({ ...NODE, name: 'a' })).rejects.toThrow(
      'Hub one cannot be reached: the connection was refused.',
    );
  });

  it('dials anew when its HTTP/2 connection has gone silent', async () => {
    const relay = await started(startRelay(cluster.url));
    const client = connect({ url: relay.url, deadline: 1_000 });
    await until(() => client.list(NODE));

    relay.freeze();

    await until(() => client.list(NODE));
    expect(relay.connections()).toBeGreaterThan(1);
  });

  it.each([
    ['its signal', ({ caller }) => caller.abort()],
    ['its reader', ({ body }) => body.destroy()],
    ['a reset', ({ transport }) => transport.reset()],
  ])(
    'cancels a call that %s abandons only when Node has finished reading from the connection',
    async (_, abandon) => {
      cluster.put(node);
      const caller = new AbortController();
      const { transport } = connect();
      const body = await transport.open(
        { method: 'GET', path: '/api/v1/nodes', query: { watch: true } },
        caller.signal,
      );
      const onClose = jest.fn();
      subscribe('http2.client.stream.close', onClose);
      defer(() => unsubscribe('http2.client.stream.close', onClose));
      body.on('error', () => {});
      await once(body, 'readable');

      abandon({ caller, body, transport });
      await new Promise(resolve => process.nextTick(resolve));

      expect(onClose).not.toHaveBeenCalled();
      await until(() => expect(onClose).toHaveBeenCalledTimes(1));
    },
  );

  it('gives up on a silent server at the deadline', async () => {
    const { proxy, client } = await behindFaults({ deadline: 300 });
    proxy.goSilent();

    await expect(client.list(NODE)).rejects.toThrow(
      'it did not answer in time',
    );
  });

  it('ends a call that still waits for its connection as soon as it is abandoned', async () => {
    const proxy = await started(startConnectProxy());
    const { transport } = connect({ proxyUrl: proxy.url });
    const caller = new AbortController();
    proxy.setSilent(true);
    const outcomes = ['/first', '/behind-it'].map(path =>
      transport
        .open({ method: 'GET', path }, caller.signal)
        .catch(error => error.message),
    );
    await until(proxy.asked);

    caller.abort();

    expect(await Promise.all(outcomes)).toEqual(
      Array(2).fill(expect.stringContaining('the call was abandoned')),
    );
  });

  it('asks a proxy again that has left a request for a tunnel unanswered', async () => {
    const proxy = await started(startConnectProxy());
    const client = connect({ proxyUrl: proxy.url, deadline: 600_000 });
    proxy.setSilent(true);
    await expect(client.list(NODE)).rejects.toThrow('did not answer in time');

    proxy.setSilent(false);

    expect(await client.list(NODE)).toEqual([]);
  });
});

describe('retries', () => {
  it('reads a rotated token when the old one is refused', async () => {
    const tokenFile = file('expired');
    const client = connect({ token: undefined, tokenFile });
    await expect(client.list(NODE)).rejects.toMatchObject({
      reason: 'unauthorized',
    });

    writeFileSync(tokenFile, `${cluster.token}\n`);

    await expect(client.list(NODE)).resolves.toEqual([]);
  });

  it('does not send a refused token twice', async () => {
    const { proxy, client } = await behindFaults({ token: 'wrong' });

    await expect(client.list(NODE)).rejects.toThrow(
      "refused the portal's credentials",
    );
    expect(proxy.requests).toHaveLength(1);
  });

  it('tries a throttled call three times', async () => {
    const { proxy, client } = await behindFaults();
    proxy.answer(429);

    await expect(client.list(NODE)).rejects.toMatchObject({
      reason: 'throttled',
      retryAfter: 1_000,
    });
    expect(proxy.requests).toHaveLength(3);
  });

  it('does not repeat a write whose reply was lost', async () => {
    const { proxy, client } = await behindFaults();
    proxy.cutAtWrite(1, 'after', { once: true });

    await expect(client.create(node)).rejects.toMatchObject({
      reason: 'unreachable',
    });
    expect(proxy.writes).toHaveLength(1);
  });
});

describe('closing', () => {
  it('ends a call that waits for its credentials', async () => {
    const { promise, resolve } = Promise.withResolvers();
    defer(resolve);
    const read = jest.fn(() => promise);
    const client = connect({ credentials: { read }, deadline: 600_000 });
    const call = client.list(NODE);
    await until(() => expect(read).toHaveBeenCalled());

    client.close();

    await expect(call).rejects.toThrow('Hub one is no longer connected.');
  });

  it('ends a throttled call with the answer that it has, and not after its wait', async () => {
    const { proxy, client } = await behindFaults();
    const waits = jest.spyOn(client.transport, 'waitToRepeat');
    proxy.answer(429);
    const call = client.list(NODE);
    await until(() => expect(waits).toHaveBeenCalled());

    client.close();

    await expect(call).rejects.toMatchObject({ reason: 'throttled' });
  });
});

describe('a server that is no Kubernetes API', () => {
  it('is not followed when it redirects', async () => {
    const client = await impostor((_, response) =>
      response
        .writeHead(307, { location: `${cluster.url}/api/v1/nodes` })
        .end(),
    );

    await expect(client.list(NODE)).rejects.toThrow('never followed');
    expect(cluster.requests).toBe(0);
  });

  it('is not quoted, since it may echo the token', async () => {
    const client = await impostor(({ headers }, response) =>
      response
        .writeHead(500)
        .end(JSON.stringify({ message: headers.authorization })),
    );

    await expect(client.list(NODE)).rejects.toMatchObject({
      message: 'Hub one answered 500.',
    });
  });

  it.each([
    [404, 'default backend - 404'],
    [200, '<html>Sign in</html>'],
    [200, '{}'],
  ])(
    'is not taken for an empty cluster when it answers %d %s',
    async (status, body) => {
      const client = await impostor((_, response) =>
        response.writeHead(status).end(body),
      );

      await expect(client.list(NODE)).rejects.toMatchObject({
        reason: 'failed',
      });
      await expect(client.find({ ...NODE, name: 'a' })).rejects.toMatchObject({
        reason: 'failed',
      });
    },
  );
});
