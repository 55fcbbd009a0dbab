import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { startLightServer } from 'hosted-clusters-sandbox';
import { isRefused } from './isRefused';

const proxy = createServer();
let guests;
let revoked;
let HTTPS_PROXY;

beforeAll(async () => {
  guests = await startLightServer();
  revoked = { server: guests.url, caData: guests.caData, token: 'revoked' };
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  HTTPS_PROXY = `http://127.0.0.1:${proxy.address().port}`;
});
afterAll(() => {
  proxy.close();
  return guests.stop();
});

it('tells a revoked token from a good one', async () => {
  const { token } = guests.addCluster('shop');
  expect(await isRefused(revoked, {})).toBe(true);
  expect(await isRefused({ ...revoked, token }, {})).toBe(false);
});

it('asks through the proxy that kubectl would use', async () => {
  const answer = isRefused(revoked, { HTTPS_PROXY });
  const [, socket] = await once(proxy, 'connect');
  socket.write('HTTP/1.1 200 OK\r\n\r\n');
  const guest = connect(Number(new URL(guests.url).port), '127.0.0.1');
  pipeline(socket, guest, socket, () => {});
  expect(await answer).toBe(true);
});

it('asks a cluster in NO_PROXY directly', async () => {
  expect(await isRefused(revoked, { HTTPS_PROXY, NO_PROXY: '127.0.0.1' })).toBe(
    true,
  );
});

it('hangs up on a proxy that does not answer, since kubectl waits for the command to end', async () => {
  const answer = isRefused(revoked, { HTTPS_PROXY });
  const [, socket] = await once(proxy, 'connect');
  await once(socket.resume(), 'end');
  socket.destroy();
  expect(await answer).toBe(false);
});
