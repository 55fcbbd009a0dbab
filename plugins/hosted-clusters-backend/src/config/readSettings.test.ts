import { ConfigReader } from '@backstage/config';
import { readSettings } from './readSettings';

const read = hostedClusters =>
  readSettings(new ConfigReader({ hostedClusters }));

it('reads values as people type them', () => {
  expect(
    read({
      administrators: 'Platform, user:default/Lead',
      services: [{ subject: 'ci', administrator: 'false' }],
      quotas: { owners: [{ owner: 'Team-A', clusters: '3', memory: '64GB' }] },
      expiry: { warnings: ['2 days', 'PT30M'], grace: '15m' },
    }),
  ).toMatchObject({
    administrators: ['group:default/platform', 'user:default/lead'],
    services: [{ administrator: false }],
    quotas: {
      owners: [
        { owner: 'group:default/team-a', clusters: 3, memory: 64 * 2 ** 30 },
      ],
    },
    expiry: {
      warnings: [172_800_000, 1_800_000],
      grace: 900_000,
      maxPerMinute: 10,
    },
  });
});

it.each([
  [{ expiry: { grace: 30 } }, 'hostedClusters.expiry.grace'],
  [{ expiry: { warnings: [] } }, 'hostedClusters.expiry.warnings'],
  [
    { quotas: { owners: [{ owner: 'team-a', workers: -1 }] } },
    'hostedClusters.quotas.owners[0].workers',
  ],
  [
    { quotas: { owners: [{ owner: 'team-a' }, { owner: 'Team-A' }] } },
    'hostedClusters.quotas.owners[1].owner',
  ],
  [
    { services: [{ subject: 'ci' }, { subject: 'ci' }] },
    'hostedClusters.services[1].subject',
  ],
  [
    { administrators: ['component:platform'] },
    'hostedClusters.administrators[0]',
  ],
  [
    { rateLimits: { writesPerMinute: 0 } },
    'hostedClusters.rateLimits.writesPerMinute',
  ],
  [{ qoutas: {} }, 'hostedClusters.qoutas'],
])('names the key of the bad config %j', (config, path) => {
  expect(() => read(config)).toThrow(`'${path}'`);
});
