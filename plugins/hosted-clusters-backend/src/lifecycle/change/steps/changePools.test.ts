import { ANNOTATIONS } from 'backstage-plugin-hosted-clusters-node/internal';
import { changePools, findPool } from './changePools';

const pools = ['shop', 'shop-extra', 'shop-batch', 'batch'].map(name => ({
  apiVersion: 'hypershift.openshift.io/v1beta1',
  kind: 'NodePool',
  metadata: { name },
  spec: { clusterName: 'shop' },
}));

it.each([
  ['shop-extra', 'shop-extra'],
  ['extra', 'shop-extra'],
  ['batch', 'batch'],
  ['train', undefined],
])('takes the name %s for the hub-made pool %s', (name, expected) => {
  expect(findPool(pools, name)?.metadata.name).toBe(expected);
});

it.each([
  ['gpu', 4, undefined],
  ['gpu-t4', 1, undefined],
  ['gpu-t4', 4, 'pools.train.workers'],
  ['gpu-t4', { min: 1, max: 3 }, 'pools.train.workers'],
])(
  'judges a pool of 2 of type gpu, where the profile offers %s, that is scaled to %j',
  (offered, workers, refused) => {
    const record = JSON.stringify({ name: 'train', type: 'gpu' });
    const train = {
      metadata: {
        name: 'shop-train',
        annotations: { [ANNOTATIONS.pool]: record },
      },
      spec: { clusterName: 'shop', replicas: 2 },
    };

    const { findings = [], changes = [] } = changePools({
      change: { pools: { train: { workers } } },
      entry: {
        cluster: { profile: 'dev' },
        hostedCluster: { metadata: { name: 'shop' } },
      },
      record: {},
      pools: [pools[0], train],
      profile: { allowedFields: ['pools'], poolTypes: [{ name: offered }] },
    });

    expect([findings[0]?.field, changes.length]).toEqual([
      refused,
      refused ? 0 : 1,
    ]);
  },
);
