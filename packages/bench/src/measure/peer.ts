import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Endpoint } from 'hosted-clusters-sandbox';
import type { Backend, Request } from '../backend/Backend';
import {
  type BenchCluster,
  FLEET_LABEL,
  ID_LABEL,
} from '../fleet/makeClusters';

export const WHOLE_FLEET = 'fleet';

function resource(name: string, annotations: object): object {
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Resource',
    metadata: { name, annotations },
    spec: { type: 'kubernetes-cluster', owner: 'team-a' },
  };
}

function clusterConfig(
  name: string,
  { url, caData, token }: Endpoint,
  api: string,
  plurals: string[],
): object {
  const [group, apiVersion] = api.split('/');
  return {
    name,
    url,
    caData,
    authProvider: 'serviceAccount',
    serviceAccountToken: token,
    skipMetricsLookup: true,
    customResources: plurals.map(plural => ({ group, apiVersion, plural })),
  };
}

/** The stock Kubernetes plugin at its best: three kinds, from the hub and one guest, and a catalog of three entities. */
export function peerConfig(
  folder: string,
  hub: Endpoint,
  viewed: BenchCluster,
): object {
  const target = join(folder, 'entities.yaml');
  const entities = [
    resource(viewed.name, { [ID_LABEL]: viewed.name }),
    resource(WHOLE_FLEET, {
      'backstage.io/kubernetes-label-selector': FLEET_LABEL,
    }),
    {
      apiVersion: 'backstage.io/v1alpha1',
      kind: 'Group',
      metadata: { name: 'team-a' },
      spec: { type: 'team', children: [] },
    },
  ];
  writeFileSync(
    target,
    entities.map(entity => JSON.stringify(entity)).join('\n---\n'),
  );
  const clusters = [
    clusterConfig('hub', hub, 'hypershift.openshift.io/v1beta1', [
      'hostedclusters',
      'nodepools',
    ]),
    clusterConfig('guest', viewed.guest, 'config.openshift.io/v1', [
      'clusteroperators',
    ]),
  ];
  return {
    catalog: {
      rules: [{ allow: ['Resource', 'Group', 'Location'] }],
      locations: [{ type: 'file', target }],
    },
    kubernetes: {
      objectTypes: [],
      serviceLocatorMethod: { type: 'multiTenant' },
      clusterLocatorMethods: [{ type: 'config', clusters }],
    },
  };
}

/** Resolves to the peer's request for an entity, once its answer has all the objects that it should. */
export async function peerRequest(
  backend: Backend,
  entity: string,
  objects: number,
): Promise<Request> {
  const request = {
    path: '/api/kubernetes/resources/workloads/query',
    body: { entityRef: `resource:default/${entity}`, auth: {} },
  };
  const { items } = await backend.until('the peer', () =>
    backend.read<{ items: { resources: { resources: unknown[] }[] }[] }>(
      request,
    ),
  );
  const found = items
    .flatMap(item => item.resources)
    .flatMap(kind => kind.resources).length;
  if (found !== objects) {
    throw new Error(
      `The peer found ${found} objects for ${entity}, and there are ${objects}.`,
    );
  }
  return request;
}
