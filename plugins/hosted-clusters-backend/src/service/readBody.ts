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

/** Parses a JSON body. The parser's own errors quote the body, which may hold a secret, so they are replaced. */
export function readBody(
  request: Request,
  response: Response,
  next: NextFunction,
): void {
  parseJson(request, response, error => {
    if (!error) {
      next();
    } else if (error.type === 'entity.too.large') {
      next(new PayloadTooLargeError('The body is larger than 1 MB.'));
    } else {
      const position = /at position (\d+)/.exec(error.message)?.[1];
      next(
        new InputError(
          `The body is not valid JSON in UTF-8${position ? `; the fault is at position ${position}` : ''}.`,
        ),
      );
    }
  });
}
