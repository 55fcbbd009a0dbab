import { once } from 'node:events';
import { createServer } from 'node:net';
import { assertPortFree } from './assertPortFree';

it('names a port that is in use, and passes once it is free', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();

  await expect(assertPortFree(port, 'choose another')).rejects.toThrow(
    `Port ${port} is in use; choose another.`,
  );
  await once(server.close(), 'close');
  await expect(assertPortFree(port, '')).resolves.toBeUndefined();
});
