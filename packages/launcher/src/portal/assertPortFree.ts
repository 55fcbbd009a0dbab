import { createServer } from 'node:net';

/** `localhost` is both addresses, and a stranger on either would answer in the portal's place. */
export async function assertPortFree(
  port: number,
  advice: string,
): Promise<void> {
  for (const host of ['127.0.0.1', '::1']) {
    const code = await new Promise<string | undefined>(resolve => {
      const probe = createServer()
        .once('error', (error: NodeJS.ErrnoException) => resolve(error.code))
        .listen(port, host, () => probe.close(() => resolve(undefined)));
    });
    if (code === 'EADDRINUSE') {
      throw new Error(`Port ${port} is in use; ${advice}.`);
    }
    if (code === 'EACCES') {
      throw new Error(`Port ${port} is not open to this user; ${advice}.`);
    }
  }
}
