import type { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { text } from 'node:stream/consumers';
import { KubeError } from './KubeError';

/** Where an API server is, and a token for it. */
export interface Endpoint {
  url: string;
  /** The server's certificate authority, as base64 PEM. */
  caData: string;
  token: string;
}

export interface RequestOptions {
  body?: unknown;
  /** Defaults to `application/json`. */
  contentType?: string;
  accept?: string;
  /** Defaults to a deadline of a minute. */
  signal?: AbortSignal;
}

/** Pooled HTTPS requests to one API server. */
export class Connection {
  readonly #endpoint: Endpoint;
  readonly #agent: Agent;

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
    this.#agent = new Agent({
      keepAlive: true,
      // Below the server's idle limit, so that a pooled socket is never dead.
      timeout: 30_000,
      ca: Buffer.from(endpoint.caData, 'base64'),
    });
  }

  /** Sends one request and parses the reply. Throws a `KubeError` unless it is 2xx. */
  async request<T = unknown>(
    method: string,
    path: string,
    options: RequestOptions = {},
  ): Promise<T> {
    const response = await this.stream(method, path, options);
    return (await readBody(response)) as T;
  }

  /** As `request`, but leaves the body unread. */
  async stream(
    method: string,
    path: string,
    options: RequestOptions = {},
  ): Promise<IncomingMessage> {
    const body = options.body === undefined ? '' : JSON.stringify(options.body);
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(`${this.#endpoint.url}${path}`, {
        method,
        agent: this.#agent,
        signal: options.signal ?? AbortSignal.timeout(60_000),
        headers: {
          authorization: `Bearer ${this.#endpoint.token}`,
          accept: options.accept ?? 'application/json',
          'content-type': options.contentType ?? 'application/json',
          'content-length': Buffer.byteLength(body),
        },
      })
        .on('response', resolve)
        .on('error', reject)
        .end(body);
    });
    const status = response.statusCode ?? 0;
    if (status >= 300) {
      const reply = (await readBody(response)) as { message?: string };
      const reason = reply.message ?? String(reply).trim();
      throw new KubeError(status, `${method} ${path}: ${status} ${reason}`);
    }
    return response;
  }

  /** Drops every open socket. The connection stays usable. */
  close(): void {
    this.#agent.destroy();
  }
}

async function readBody(response: IncomingMessage): Promise<unknown> {
  const body = await text(response);
  return response.headers['content-type']?.includes('json')
    ? JSON.parse(body)
    : body;
}
