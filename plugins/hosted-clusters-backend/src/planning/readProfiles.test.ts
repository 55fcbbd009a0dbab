import { ConfigReader } from '@backstage/config';
import { loadConfigSchema } from '@backstage/config-loader';
import { z } from 'zod';
import { demoProfiles } from '../__testUtils__/demoProfiles';
import { readSettings } from '../config/readSettings';
import { readClusterConfigs } from '../fleet/readClusterConfigs';
import { examples, fromPackage, manual } from './__testUtils__/manual';
import { readProfiles } from './readProfiles';

const read = (profiles, platforms = []) =>
  readProfiles(new ConfigReader({ hostedClusters: { profiles } }), {
    hubNames: ['main'],
    platforms,
  });

it("loads the manual's profiles, of which each platform has one", () => {
  expect(
    new Set(read(examples('profile')).map(({ platform }) => platform)),
  ).toEqual(new Set(['KubeVirt', 'Agent', 'None', 'AWS', 'Azure']));
});

it("loads the manual's first config", () => {
  const [data] = examples('app-config.yaml');
  const config = new ConfigReader(data);
  expect(readSettings(config).quotas.default.clusters).toBe(3);
  expect(readClusterConfigs(config).hubs).toMatchObject([{ name: 'main' }]);
  expect(read(data.hostedClusters.profiles)).toMatchObject([{ name: 'small' }]);
});

it('names every bad key in full', () => {
  const [dev] = examples('profile');
  expect(() =>
    read([dev, { ...dev, name: 'b', limts: {}, defaults: { lifetime: 30 } }]),
  ).toThrow(
    /profiles\[1\].defaults.lifetime': This needs a unit.*\n.*profiles\[1\].limts': there is no such key/,
  );
});

it("reads a module's platform with that platform's own schema", () => {
  const platform = {
    type: 'OpenStack',
    architectures: ['amd64'],
    settings: z.object({ flavor: z.string() }),
  };
  const profile = {
    name: 'a',
    hubs: ['main'],
    versions: ['4.20.8'],
    platform: 'OpenStack',
  };
  expect(
    read([{ ...profile, platformSettings: { flavor: 'm1' } }], [platform]),
  ).toMatchObject([{ platformSettings: { flavor: 'm1' } }]);
  expect(() => read([profile], [platform])).toThrow(
    'profiles[0].platformSettings.flavor',
  );
});

describe('config.d.ts', () => {
  let schema;
  beforeAll(async () => {
    schema = await loadConfigSchema({
      dependencies: [],
      packagePaths: [fromPackage('package.json')],
      noUndeclaredProperties: true,
      excludePackageDependencies: true,
    });
  }, 120_000);

  it("declares every key of the manual's and the demo's configs, and hides tokens and proxies", () => {
    const [{ hostedClusters }] = examples('app-config.yaml');
    const proxied = {
      ...hostedClusters.profiles[0],
      defaults: { proxy: { httpsProxy: 'me:pw@proxy.example' } },
      patch: {
        hostedCluster: { spec: { tolerations: [{ key: 'a' }], fips: null } },
      },
    };
    const data = {
      hostedClusters: {
        ...hostedClusters,
        profiles: [...examples('profile'), ...demoProfiles(), proxied],
      },
    };
    const secrets = [];
    schema.process([{ context: 'test', data }], {
      visibility: ['secret'],
      valueTransform: value => secrets.push(value),
    });
    expect(secrets).toEqual([
      hostedClusters.hubs[0].token,
      'me:pw@proxy.example',
    ]);
  });

  it('has no key that the manual lacks', () => {
    const keysOf = value =>
      typeof value === 'object' && value !== null
        ? [
            ...Object.keys(value.properties ?? {}),
            ...Object.values(value).flatMap(keysOf),
          ]
        : [];
    const [{ value }] = schema.serialize().schemas;
    const durationUnits =
      /^(years|months|weeks|days|hours|minutes|seconds|milliseconds)$/;
    const keys = keysOf(value).filter(key => !durationUnits.test(key));
    expect(keys).toContain('preflightsPerMinute');
    expect(
      keys.filter(key => !new RegExp(`[\`.]${key}[\`.]`).test(manual)),
    ).toEqual([]);
  });
});
