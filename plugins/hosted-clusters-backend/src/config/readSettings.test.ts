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
  ['8 hours', [8]],
  ['24h 1h', [24, 1]],
  ['24h 1h\n', [24, 1]],
  ['2 days 1 hour', [48, 1]],
  ['1 day and 2 hours', [26]],
  ['24 hours and 1 hour', [24, 1]],
  ['24h, 12h and 1h', [24, 12, 1]],
  ['2d, 1d, and 1h', [48, 24, 1]],
  ['24h 12h and 1h', [24, 12, 1]],
  ['1 day 12 hours, 1 hour', [36, 1]],
  ['["2 days", "PT1H"]', [48, 1]],
  [{ hours: 8 }, [8]],
])('reads the warnings %j', (warnings, hours) => {
  expect(read({ expiry: { warnings } }).expiry.warnings).toEqual(
    hours.map(count => count * 3_600_000),
  );
});

it("leaves the modules' keys to them", () => {
  expect(() =>
    read({
      catalog: { defaultOwner: 'platform' },
      workloads: { visibleTo: 'readers' },
    }),
  ).not.toThrow();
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
  [{ catalog: { owner: 'platform' } }, 'hostedClusters.catalog.owner'],
  [{ workloads: { visible: 'readers' } }, 'hostedClusters.workloads.visible'],
  [{ qoutas: {} }, 'hostedClusters.qoutas'],
])('names the key of the bad config %j', (config, path) => {
  expect(() => read(config)).toThrow(`'${path}'`);
});
