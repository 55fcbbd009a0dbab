import { mayHoldData } from './mayHoldData';

it.each([
  ['ocs.openshift.io/v1', 'StorageCluster', true],
  ['logging.openshift.io/v1', 'Elasticsearch', true],
  ['template.openshift.io/v1', 'TemplateInstance', true],
  ['postgresql.cnpg.io/v1', 'Cluster', true],
  ['apps/v1', 'StatefulSet', true],
  ['apps/v1', 'Deployment', false],
  ['route.openshift.io/v1', 'Route', false],
  ['networking.k8s.io/v1', 'NetworkPolicy', false],
])(
  'judges a %s %s in a namespace with claims: %s',
  async (apiVersion, kind, expected) => {
    const client = { list: async () => [{ metadata: { name: 'data' } }] };
    const metadata = { name: 'one', namespace: 'shop' };

    expect(await mayHoldData(client, { apiVersion, kind, metadata })).toBe(
      expected,
    );
  },
);
