import { CustomErrorBase, InputError } from '@backstage/errors';
import express, {
  type NextFunction,
  type Request,
  type Response,
} from 'express';

class PayloadTooLargeError extends CustomErrorBase {
  readonly name = 'PayloadTooLargeError';
  readonly statusCode = 413;
}

// Every body is read as JSON, so that one sent with the wrong content type is not taken for an empty one.
const parseJson = express.json({
  limit: '1mb',
  strict: false,
  type: () => true,
});

/** The parser's own errors quote the body, which may hold a secret, so they are replaced. */
function explain({ type, message }: Error & { type?: string }): Error {
  if (type === 'entity.too.large') {
    return new PayloadTooLargeError('The body is larger than 1 MB.');
  }
  const position = /at position (\d+)/.exec(message)?.[1];
  return new InputError(
    `The body is not valid JSON in UTF-8${position ? `; the fault is at position ${position}` : ''}.`,
  );
}

/** Parses a JSON body. One that cannot be read becomes an `Error`, which the route throws once it knows the caller. */
export function readBody(
  request: Request,
  response: Response,
  next: NextFunction,
): void {
  parseJson(request, response, error => {
    if (error) {
      request.body = explain(error);
    }
    next();
  });
}
