import { hash } from 'node:crypto';
import type { Request, Response } from 'express';

/** Sends a view with an ETag. Express's own would not answer 304 to Node's fetch, which adds `Cache-Control: no-cache`. */
export function sendView(
  request: Request,
  response: Response,
  view: object,
): void {
  const body = Buffer.from(JSON.stringify(view));
  const etag = `"${hash('sha1', body, 'base64url')}"`;
  response.setHeader('ETag', etag);
  response.setHeader('Cache-Control', 'private, no-cache');
  if (request.headers['if-none-match']?.includes(etag)) {
    response.status(304).end();
  } else {
    response.setHeader('Content-Type', 'application/json; charset=utf-8');
    response.setHeader('Content-Length', body.length);
    response.end(body);
  }
}
