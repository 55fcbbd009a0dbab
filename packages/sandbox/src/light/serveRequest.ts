import {
  type IncomingMessage,
  type ServerResponse,
  STATUS_CODES,
} from 'node:http';
import { text } from 'node:stream/consumers';
import { parse } from 'yaml';
import type { KubeObject } from '../kube/KubeObject';
import type { Credentials } from './Credentials';
import { discovery } from './discovery';
import { type LightRequest, parseRequest, StatusError } from './LightRequest';
import { listObjects } from './listObjects';
import { watchObjects } from './watchObjects';
import {
  createObject,
  deleteObject,
  getObject,
  patchObject,
  replaceObject,
} from './writeObject';

export function reply(
  response: ServerResponse,
  status: number,
  body: object | string,
): void {
  const isText = typeof body === 'string';
  response.writeHead(status, {
    'content-type': isText ? 'text/plain' : 'application/json',
  });
  response.end(isText ? body : JSON.stringify(body));
}

export function plainRefusal(status: number): StatusError {
  const message = STATUS_CODES[status] ?? 'Unknown';
  return new StatusError(status, message.replaceAll(' ', ''), message);
}

export async function serveRequest(
  incoming: IncomingMessage,
  response: ServerResponse,
  credentials: Credentials,
  bookmarkMs: number,
): Promise<void> {
  try {
    const cluster = credentials.clusterOf(incoming);
    if (!cluster) {
      throw plainRefusal(401);
    }
    cluster.requests++;
    if (cluster.failWith) {
      throw plainRefusal(cluster.failWith);
    }

    const url = new URL(incoming.url ?? '/', cluster.url);
    const request = parseRequest(cluster, url);
    if (!request) {
      const path = url.pathname.replace(/\/$/, '');
      const document = /^\/(healthz|livez|readyz)$/.test(path)
        ? 'ok'
        : discovery(cluster.kinds, path);
      reply(response, document ? 200 : 404, document ?? '404 page not found\n');
    } else if (incoming.method !== 'GET') {
      const result = await write(request, incoming, credentials);
      reply(response, incoming.method === 'POST' ? 201 : 200, result);
    } else if (/^(true|1)$/.test(request.query.get('watch') ?? '')) {
      watchObjects(request, response, bookmarkMs);
    } else {
      reply(
        response,
        200,
        request.name ? getObject(request) : listObjects(request),
      );
    }
  } catch (error) {
    const refusal =
      error instanceof StatusError
        ? error
        : new StatusError(400, 'BadRequest', `${error}`);
    reply(response, refusal.status, refusal);
  }
}

async function write(
  request: LightRequest,
  incoming: IncomingMessage,
  credentials: Credentials,
): Promise<object> {
  const contentType = incoming.headers['content-type'] ?? '';
  if (contentType.includes('protobuf')) {
    throw plainRefusal(415);
  }
  const content = (await text(incoming)) || '{}';
  const body: KubeObject<object> = /^\s*[[{]/.test(content)
    ? JSON.parse(content)
    : parse(content);

  const target = request.name
    ? (request.subresource ?? 'object')
    : 'collection';
  switch (`${incoming.method} ${target}`) {
    case 'POST collection':
      return createObject(request, body);
    case 'POST token':
      return credentials.issueToken(request.cluster, getObject(request), body);
    case 'PUT object':
    case 'PUT status':
      return replaceObject(request, body);
    case 'PATCH object':
    case 'PATCH status':
      return patchObject(request, contentType, body);
    case 'DELETE object':
      return deleteObject(request, body as object);
    default:
      throw plainRefusal(405);
  }
}
