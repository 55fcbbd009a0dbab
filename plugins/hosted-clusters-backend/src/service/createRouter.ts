import { createValidatedOpenApiRouter } from '@backstage/backend-openapi-utils';
import type { HttpAuthService } from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import { Router, type Request, type Response } from 'express';
import once from 'lodash/once';
import type { Call } from '../access/Gate';
import { TooManyRequestsError } from '../access/RateLimits';
import { Attachment } from './Attachment';
import { AUDITS, HANDLERS, uidOf, type RouteDependencies } from './handlers';
import { openApi, ROUTES, type Route } from './openApi';
import { readBody } from './readBody';
import { Reply } from './Reply';
import { sendView } from './sendView';

/** Why a request cannot be read, if so. */
function faultOf(
  { method, queryKeys }: Route,
  request: Request,
): Error | undefined {
  if (request.body instanceof Error) {
    return request.body;
  }
  // A write that passed over `?dryRun=true` would do what its caller meant to avoid.
  const unknown = Object.keys(request.query).find(
    key => !queryKeys.includes(key),
  );
  if (method !== 'get' && unknown !== undefined) {
    return new InputError(
      `This request does not take ?${unknown.slice(0, 40)}, and nothing was done. Its query may have: ${queryKeys.join(', ') || 'nothing'}.`,
    );
  }
  if (method === 'delete' && (request.body?.dryRun || request.body?.uid)) {
    return new InputError(
      'A DELETE has no dry run and takes no body, so nothing was done. A uid goes in its query.',
    );
  }
  // A `uid` that cannot be read must not be taken for none, which would mean any cluster of that name.
  return queryKeys.includes('uid') &&
    request.query.uid !== undefined &&
    !uidOf(request)
    ? new InputError("uid: give the cluster's UID once, or leave it out.")
    : undefined;
}

function handle(
  deps: RouteDependencies,
  route: Route,
  call: Call,
  request: Request,
): Promise<object | void> {
  const fault = faultOf(route, request);
  if (!fault) {
    return HANDLERS[route.operationId](deps, call, request);
  }
  const audit = AUDITS[route.operationId];
  const refuse = (): Promise<never> => Promise.reject(fault);
  const meta = { cluster: request.params.id };
  return audit ? deps.gate.write(call, { ...audit, meta }, refuse) : refuse();
}

function send(
  { method, status }: Route,
  request: Request,
  response: Response,
  result: object | void,
): void {
  if (result instanceof Attachment) {
    response
      .attachment(result.fileName)
      .set('Cache-Control', 'no-store')
      .send(result.content);
  } else if (result instanceof Reply) {
    response
      .status(result.status)
      .set('Cache-Control', 'no-store')
      .json(result.body);
  } else if (method === 'get' && result) {
    sendView(request, response, result);
  } else {
    response.status(status).set('Cache-Control', 'no-store').json(result);
  }
}

export function createRouter(
  deps: RouteDependencies,
  httpAuth: HttpAuthService,
): Router {
  const router = Router();
  for (const route of ROUTES) {
    const { method, path } = route;
    const bodyParsers = method === 'get' ? [] : [readBody(route)];
    router[method](path, ...bodyParsers, async (request, response, next) => {
      try {
        const caller = await httpAuth.credentials(request, {
          allow: ['user', 'service'],
        });
        const credentials = await deps.delegations.apply(caller, request);
        const result = await handle(
          deps,
          route,
          { credentials, request },
          request,
        );
        send(route, request, response, result);
      } catch (error) {
        if (error instanceof TooManyRequestsError) {
          response.set('Retry-After', String(error.retryAfterSeconds));
        }
        next(error);
      }
    });
  }
  // Backstage's router serves only the document, since its validation would refuse input that our parser understands.
  // It compiles every schema when it is made, so that waits for the first request.
  const documentRouter = once(() => createValidatedOpenApiRouter(openApi));
  router.get('/openapi.json', (...call) => documentRouter()(...call));
  return router;
}
