import { hash } from 'node:crypto';
import type { Request, Response } from 'express';
import { LRUCache } from 'lru-cache';

/** Keyed by the view itself: the fleet replaces a view when it changes, and never edits one. */
const serialized = new LRUCache<object, { body: Buffer; etag: string }>({
  maxSize: 8 * 2 ** 20,
  sizeCalculation: ({ body }) => body.length + 1024,
});

/** Sends a view with an ETag, serializing it once however many ask. */
export function sendView(
  request: Request,
  response: Response,
  view: object,
): void {
  let reply = serialized.get(view);
  if (!reply) {
    const body = Buffer.from(JSON.stringify(view));
    reply = { body, etag: `"${hash('sha1', body, 'base64url')}"` };
    serialized.set(view, reply);
  }
  response.setHeader('ETag', reply.etag);
  response.setHeader('Cache-Control', 'private, no-cache');
  // Express would not answer 304 to Node's fetch, which adds `Cache-Control: no-cache` to a conditional request.
  if (request.headers['if-none-match']?.includes(reply.etag)) {
    response.status(304).end();
  } else {
    response.setHeader('Content-Type', 'application/json; charset=utf-8');
    response.setHeader('Content-Length', reply.body.length);
    response.end(reply.body);
  }
}
