import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { freePort } from 'hosted-clusters-sandbox';

/** A TCP relay to a port on loopback. It is below TLS, so HTTP/2 and PostgreSQL pass. */
export async function startRelay(url) {
  const pairs = [];
  let isSilent = false;
  const join = ([near, far]) => near.pipe(far).pipe(near);
  const server = createServer({ noDelay: true }, near => {
    const far = connect(Number(new URL(url).port), '127.0.0.1').setNoDelay();
    const pair = [near, far].map(socket => socket.on('error', () => {}));
    pairs.push(pair);
    if (!isSilent) {
      join(pair);
    }
  });
  const port = await freePort();
  await once(server.listen(port, '127.0.0.1'), 'listening');

  const freeze = () => pairs.flat().forEach(socket => socket.unpipe());
  function stop() {
    pairs.flat().forEach(socket => socket.destroy());
    server.close();
  }
  return {
    port,
    url: `https://127.0.0.1:${port}`,
    connections: () => pairs.length,
    /** Silences the connections that are open, and closes none. New ones work. */
    freeze,
    /** Silences new connections too. */
    goSilent() {
      isSilent = true;
      freeze();
    },
    /** Closes every connection and the port. */
    refuse: stop,
    /** What was sent into a silence arrives late, as it does when a network returns. */
    async heal() {
      isSilent = false;
      freeze();
      pairs.filter(([near]) => !near.destroyed).forEach(join);
      if (!server.listening) {
        await once(server.listen(port, '127.0.0.1'), 'listening');
      }
    },
    stop,
  };
}
