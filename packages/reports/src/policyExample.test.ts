import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileFunction } from 'node:vm';
import { discoveryServiceFactory } from '@backstage/backend-defaults/discovery';
import { permissionsServiceFactory } from '@backstage/backend-defaults/permissions';
import { rootHttpRouterServiceFactory } from '@backstage/backend-defaults/rootHttpRouter';
import { createBackendModule } from '@backstage/backend-plugin-api';
import {
  mockCredentials,
  mockServices,
  startTestBackend,
} from '@backstage/backend-test-utils';
import catalogPlugin from '@backstage/plugin-catalog-backend';
import { catalogProcessingExtensionPoint } from '@backstage/plugin-catalog-node';
import permissionPlugin from '@backstage/plugin-permission-backend';
import { policyExtensionPoint } from '@backstage/plugin-permission-node/alpha';
import hostedClustersPlugin from 'backstage-plugin-hosted-clusters-backend';
import { freePort, waitFor } from 'hosted-clusters-sandbox';
import { ModuleKind, transpile } from 'typescript';
import { ROOT } from './root';

function loadExample() {
  const [, source] = /```ts title="OwnClustersPolicy.ts"\n(.*?)```/s.exec(
    readFileSync(join(ROOT, 'docs/security.md'), 'utf8'),
  );
  const exports = {};
  compileFunction(
    transpile(source, { module: ModuleKind.CommonJS, target: 'es2022' }),
    ['exports', 'require'],
  )(exports, require);
  return new exports.OwnClustersPolicy();
}

const extend = (pluginId, point, use) =>
  createBackendModule({
    pluginId,
    moduleId: 'test',
    register: env =>
      env.registerInit({
        deps: { point },
        init: async deps => use(deps.point),
      }),
  });

const resource = (name, type, owner) => ({
  apiVersion: 'backstage.io/v1alpha1',
  kind: 'Resource',
  metadata: {
    name,
    annotations: {
      'backstage.io/managed-by-location': 'test:all',
      'backstage.io/managed-by-origin-location': 'test:all',
    },
  },
  spec: { type, owner },
});

it("hides other groups' clusters and their entities, and nothing else", async () => {
  const entities = [
    resource('ours', 'kubernetes-cluster', 'team-a'),
    resource('theirs', 'kubernetes-cluster', 'team-b'),
    resource('orders', 'database', 'team-b'),
  ];
  const [port, closed] = [await freePort(), await freePort()];
  const baseUrl = `http://127.0.0.1:${port}`;
  const attached = entities.slice(0, 2).map(({ metadata, spec }) => ({
    name: metadata.name,
    owner: spec.owner,
    url: `https://127.0.0.1:${closed}`,
    token: 'unused',
  }));
  const config = {
    backend: { baseUrl, listen: { host: '127.0.0.1', port } },
    permission: { enabled: true },
    hostedClusters: { attached },
  };
  const backend = await startTestBackend({
    features: [
      mockServices.rootConfig.factory({ data: config }),
      mockServices.userInfo.factory({
        ownershipEntityRefs: ['group:default/team-a'],
      }),
      rootHttpRouterServiceFactory,
      discoveryServiceFactory,
      permissionsServiceFactory,
      catalogPlugin,
      permissionPlugin,
      hostedClustersPlugin,
      extend('permission', policyExtensionPoint, point =>
        point.setPolicy(loadExample()),
      ),
      extend('catalog', catalogProcessingExtensionPoint, point =>
        point.addEntityProvider({
          getProviderName: () => 'test',
          connect: connection =>
            connection.applyMutation({
              type: 'full',
              entities: entities.map(entity => ({ entity })),
            }),
        }),
      ),
    ],
  });
  const get = async (path, authorization) =>
    (
      await (
        await fetch(`${baseUrl}/api/${path}`, { headers: { authorization } })
      ).json()
    ).items;
  const seenBy = async header => ({
    entities: (await get('catalog/entities/by-query', header))
      .map(entity => entity.metadata.name)
      .sort(),
    clusters: (await get('hosted-clusters/clusters', header)).map(
      cluster => cluster.id,
    ),
  });

  try {
    await waitFor(async () =>
      expect(await seenBy(mockCredentials.service.header())).toEqual({
        entities: ['orders', 'ours', 'theirs'],
        clusters: ['ours', 'theirs'],
      }),
    );
    expect(await seenBy(mockCredentials.user.header())).toEqual({
      entities: ['orders', 'ours'],
      clusters: ['ours'],
    });
  } finally {
    await backend.stop();
  }
}, 180_000);
