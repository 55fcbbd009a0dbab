import { once } from 'node:events';
import type { Server, Socket } from 'node:net';

/** A server's listening socket on 127.0.0.1, and the connections that it has accepted. */
export class LoopbackListener {
  readonly port: number;
  readonly #server: Server;
  readonly #sockets = new Set<Socket>();

  constructor(server: Server, port: number) {
    this.#server = server;
    this.port = port;
    server.on('connection', socket => {
      this.#sockets.add(socket);
      socket.once('close', () => this.#sockets.delete(socket));
    });
  }

  get url(): string {
    return `https://127.0.0.1:${this.port}`;
  }

  get connections(): number {
    return this.#sockets.size;
  }

  async open(): Promise<void> {
    if (!this.#server.listening) {
      // Thousands of guests connect at once in the benchmark.
      this.#server.listen({
        host: '127.0.0.1',
        port: this.port,
        backlog: 4096,
      });
      await once(this.#server, 'listening');
    }
  }

  dropConnections(): void {
    this.#sockets.forEach(socket => socket.destroy());
  }

  async close(): Promise<void> {
    const closed = new Promise(resolve => this.#server.close(resolve));
    this.dropConnections();
    await closed;
  }
}
