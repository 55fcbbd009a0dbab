import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';

/** An HTTP proxy that asks for `portal:hunter2`, and tunnels to ports of this machine alone. */
export async function startConnectProxy() {
  const tunnels = [];
  const sockets = new Set();
  let isSilent = false;
  const server = createServer().on('connect', (request, client) => {
    sockets.add(client.on('error', () => {}));
    if (isSilent) {
      return;
    }
    const authorization = request.headers['proxy-authorization'];
    if (authorization !== `Basic ${btoa('portal:hunter2')}`) {
      client.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
      return;
    }
    tunnels.push(request.url);
    const port = Number(request.url.split(':').pop());
    const target = connect(port, '127.0.0.1', () => {
      client.write('HTTP/1.1 200 Connection Established\r\n\r\n');
      client.pipe(target).pipe(client);
    });
    sockets.add(target.on('error', () => client.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    tunnels,
    url: `http://portal:hunter2@127.0.0.1:${server.address().port}`,
    /** Whether it leaves new requests for a tunnel unanswered, for good. */
    setSilent: value => (isSilent = value),
    asked: () => sockets.size > 0,
    stop() {
      sockets.forEach(socket => socket.destroy());
      server.close();
    },
  };
}
