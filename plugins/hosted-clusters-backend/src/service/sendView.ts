import { hash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import type { Request, Response } from 'express';
import { LRUCache } from 'lru-cache';

/** Backstage's own threshold. It would compress each answer anew, which costs more than all the rest of a view. */
const COMPRESS_FROM_BYTES = 1024;

interface Reply {
  body: Buffer;
  etag: string;
  gzipped?: Buffer;
}

/** Keyed by the view itself: the fleet replaces a view when it changes, and never edits one. */
const serialized = new LRUCache<object, Reply>({
  maxSize: 8 * 2 ** 20,
  sizeCalculation: ({ body }) => body.length + 1024,
});

function replyFor(view: object): Reply {
  let reply = serialized.get(view);
  if (!reply) {
    const body = Buffer.from(JSON.stringify(view));
    reply = { body, etag: `"${hash('sha1', body, 'base64url')}"` };
    serialized.set(view, reply);
  }
  return reply;
}

/** Sends a view with an ETag, serializing and compressing it once however many ask. */
export function sendView(
  request: Request,
  response: Response,
  view: object,
): void {
  const reply = replyFor(view);
  response.setHeader('ETag', reply.etag);
  response.setHeader('Cache-Control', 'private, no-cache');
  // Express would not answer 304 to Node's fetch, which adds `Cache-Control: no-cache` to a conditional request.
  if (request.headers['if-none-match']?.includes(reply.etag)) {
    response.status(304).end();
    return;
  }
  let { body } = reply;
  if (
    body.length >= COMPRESS_FROM_BYTES &&
    request.headers['accept-encoding'] &&
    request.acceptsEncodings('gzip')
  ) {
    // The copy lets go of zlib's 16 kB chunk.
    body = reply.gzipped ??= Buffer.from(gzipSync(body));
    response.vary('Accept-Encoding').setHeader('Content-Encoding', 'gzip');
  }
  response.setHeader('Content-Type', 'application/json; charset=utf-8');
  response.setHeader('Content-Length', body.length);
  response.end(body);
}
