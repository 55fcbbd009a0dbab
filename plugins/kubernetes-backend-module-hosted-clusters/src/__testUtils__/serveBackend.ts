import { createBackend } from '@backstage/backend-defaults';
import {
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { mockServices } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import kubernetesPlugin from '@backstage/plugin-kubernetes-backend';
// eslint-disable-next-line @backstage/no-mixed-plugin-imports -- this is an app's backend, which holds both plugins
import hostedClustersPlugin from 'backstage-plugin-hosted-clusters-backend';
import kubernetesModule from '..';

process.stdin.on('end', () => process.exit()).resume();

const { data, groups, entities } = JSON.parse(process.env.BACKEND_OPTIONS);

const backend = createBackend();
backend.add(hostedClustersPlugin);
backend.add(kubernetesPlugin);
backend.add(kubernetesModule);
backend.add(mockServices.rootConfig.factory({ data }));
backend.add(mockServices.rootLogger.factory({ level: 'error' }));
backend.add(mockServices.auth.factory());
backend.add(catalogServiceMock.factory({ entities }));
backend.add(
  createServiceFactory({
    service: coreServices.userInfo,
    deps: {},
    factory: () => ({
      getUserInfo: async ({ principal: { userEntityRef } }) => ({
        userEntityRef,
        ownershipEntityRefs: groups[userEntityRef] ?? [],
      }),
    }),
  }),
);
backend.start();
