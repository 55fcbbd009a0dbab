import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A relay below TLS, so that HTTP/2 passes. `freeze` silences the connections that are open, and closes none. */
export async function startRelay(url) {
  const pairs = [];
  const server = createServer(near => {
    const far = connect(Number(new URL(url).port), '127.0.0.1');
    pairs.push([near, far].map(socket => socket.on('error', () => {})));
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `https://127.0.0.1:${server.address().port}`,
    connections: () => pairs.length,
    freeze: () => pairs.flat().forEach(socket => socket.unpipe()),
    stop() {
      pairs.flat().forEach(socket => socket.destroy());
      server.close();
    },
  };
}
