import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { mockCredentials } from '@backstage/backend-test-utils';
import catalogPlugin from '@backstage/plugin-catalog-backend';
import { catalogProcessingExtensionPoint } from '@backstage/plugin-catalog-node';
import permissionPlugin from '@backstage/plugin-permission-backend';
import { policyExtensionPoint } from '@backstage/plugin-permission-node/alpha';
import hostedClustersPlugin from 'backstage-plugin-hosted-clusters-backend';
import { freePort, waitFor } from 'hosted-clusters-sandbox';
import { loadExample } from './__testUtils__/loadExample';
import { startBackend } from './__testUtils__/startBackend';

const { OwnClustersPolicy } = loadExample(
  'docs/security.md',
  'OwnClustersPolicy.ts',
);

const extend = (pluginId, point, use) =>
  createBackendModule({
    pluginId,
    moduleId: 'test',
    register: env =>
      env.registerInit({
        deps: { point, userInfo: coreServices.userInfo },
        init: async deps => use(deps.point, deps.userInfo),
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
  const closed = await freePort();
  const attached = entities.slice(0, 2).map(({ metadata, spec }) => ({
    name: metadata.name,
    owner: spec.owner,
    url: `https://127.0.0.1:${closed}`,
    token: 'unused',
  }));
  const config = {
    permission: { enabled: true },
    hostedClusters: { attached },
  };
  const backend = await startBackend(config, [
    catalogPlugin,
    permissionPlugin,
    hostedClustersPlugin,
    extend('permission', policyExtensionPoint, (point, userInfo) =>
      point.setPolicy(new OwnClustersPolicy(userInfo)),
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
  ]);
  const get = async (path, authorization) => {
    const response = await fetch(`${backend.baseUrl}/api/${path}`, {
      headers: { authorization },
    });
    const { items, error } = await response.json();
    expect(error).toBeUndefined();
    return items;
  };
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
