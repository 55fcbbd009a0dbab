import type { HttpAuthService } from '@backstage/backend-plugin-api';
import {
  Router,
  type NextFunction,
  type Request,
  type Response,
} from 'express';
import { TooManyRequestsError } from '../access/RateLimits';
import { readBody } from './readBody';
import { ROUTES } from './routes';
import { sendView } from './sendView';
import type { Services } from './Services';

export function createRouter(
  services: Services,
  httpAuth: HttpAuthService,
): Router {
  /** A server that shuts down would wait for a connection that falls idle later, until that times out. */
  function hangUpIfClosing(response: Response): void {
    if (services.gate.isClosing) {
      response.set('Connection', 'close');
    }
  }

  const router = Router();
  for (const { method, path, status = 200, handle } of ROUTES) {
    const answer = async (
      request: Request,
      response: Response,
      next: NextFunction,
    ): Promise<void> => {
      try {
        const credentials = await httpAuth.credentials(request, {
          allow: ['user', 'service'],
        });
        const result = await handle(
          services,
          { credentials, request },
          request,
        );
        hangUpIfClosing(response);
        if (method === 'get' && result) {
          sendView(request, response, result);
        } else {
          response.status(status).set('Cache-Control', 'no-store').json(result);
        }
      } catch (error) {
        hangUpIfClosing(response);
        if (error instanceof TooManyRequestsError) {
          response.set('Retry-After', String(error.retryAfterSeconds));
        }
        next(error);
      }
    };
    router[method](
      path,
      ...(method === 'post' || method === 'patch' ? [readBody] : []),
      answer,
    );
  }
  return router;
}
