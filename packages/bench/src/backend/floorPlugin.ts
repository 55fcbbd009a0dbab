import {
  coreServices,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';
import { Router } from 'express';

/** The least that a Backstage route can do: authenticate, and send a constant of the size asked for. */
export const floorPlugin = createBackendPlugin({
  pluginId: 'floor',
  register(env) {
    env.registerInit({
      deps: {
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
      },
      async init({ httpAuth, httpRouter }) {
        const constant = Buffer.alloc(2 ** 20, ' ');
        httpRouter.use(
          Router().get('/:bytes', (request, response, next) => {
            httpAuth.credentials(request, { allow: ['user'] }).then(() => {
              response.setHeader('Content-Type', 'application/json');
              response.end(constant.subarray(0, Number(request.params.bytes)));
            }, next);
          }),
        );
      },
    });
  },
});
