import {
  coreServices,
  createServiceFactory,
  createServiceRef,
} from '@backstage/backend-plugin-api';
import { Router } from 'express';

/**
 * A router ahead of the four that Backstage's actions, permissions and scheduler mount when their services are made,
 * and behind its authentication. Express spends a turn of the event loop on each router that a request passes. Services
 * are made in the order of a plugin's dependencies, so this one is listed first; any other order is only slower.
 */
export const frontRouterRef = createServiceRef<Router>({
  id: 'hosted-clusters.frontRouter',
  defaultFactory: async service =>
    createServiceFactory({
      service,
      deps: { httpRouter: coreServices.httpRouter },
      factory({ httpRouter }) {
        const router = Router();
        httpRouter.use(router);
        return router;
      },
    }),
});
