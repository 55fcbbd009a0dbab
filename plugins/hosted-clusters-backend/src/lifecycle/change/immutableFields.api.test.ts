import { upstreamDir } from 'hosted-clusters-sandbox';
import { demoProfiles } from '../../__testUtils__/demoProfiles';
import { SSH_KEY } from '../../__testUtils__/sshKey';
import { useHub } from '../../__testUtils__/useHub';
import {
  authsOf,
  useSharedPullSecret,
} from './__testUtils__/useSharedPullSecret';

(upstreamDir() ? describe : describe.skip)("on HyperShift's own CRDs", () => {
  const hub = useHub({ crds: 'main', operator: false });
  const shared = useSharedPullSecret(hub);
  const names = ['dev', 'metal', 'cloud'];
  const profilesWith = changes =>
    demoProfiles()
      .filter(({ name }) => names.includes(name))
      .map(profile => ({
        ...profile,
        poolTypes: [
          profile.poolTypes?.[0] ?? {
            name: 'gpu',
            arch: 'arm64',
            taints: ['arm:NoSchedule'],
          },
        ],
        ...changes,
      }));

  it('takes every change and a sync, which leaves the immutable fields alone', async () => {
    const first = await hub.start({
      config: { profiles: profilesWith({ availability: 'SingleReplica' }) },
    });
    const everything = {
      cores: 4,
      memory: '16Gi',
      sshKey: SSH_KEY,
      pullSecret: authsOf({ 'registry.example.com': 'own' }),
      proxy: {
        httpsProxy: 'me:pw@proxy.example.com:3128',
        trustedCA: atob(hub.sandbox.hub.caData),
      },
      admission: {
        pluginConfig: {
          RunOnceDuration: {
            configuration: { activeDeadlineSecondsOverride: 60 },
          },
        },
      },
      labels: 'team=web',
      pools: { special: { type: 'gpu', workers: '1-2' } },
    };
    const undone = {
      sshKey: null,
      pullSecret: null,
      proxy: null,
      admission: null,
      labels: 'team-',
    };
    for (const name of names) {
      await first.create(`of-${name}`, { profile: name });
      for (const change of [everything, undone]) {
        const { status, message } = await first.api(
          `PATCH /clusters/of-${name}`,
          change,
        );
        expect([name, status, message]).toEqual([name, 200, undefined]);
      }
      expect(
        (await hub.nodePool(`of-${name}-special`)).spec.autoScaling,
      ).toEqual({ min: 1, max: 2 });
    }
    await first.stop();
    await shared.rotate('second');
    const profiles = profilesWith({
      availability: 'HighlyAvailable',
      drainTimeout: '5m',
      labels: { tier: 'test' },
      access: {
        identityProviders: [
          {
            name: 'basic',
            type: 'BasicAuth',
            basicAuth: { url: 'https://login.example.com' },
          },
        ],
      },
      patch: {
        hostedCluster: {
          spec: {
            fips: true,
            olmCatalogPlacement: 'guest',
            autoscaling: { maxNodesTotal: 9 },
          },
        },
        nodePool: { spec: { management: { autoRepair: true } } },
      },
    });
    const replica = await hub.start({ config: { profiles } });

    for (const id of names.map(name => `of-${name}`)) {
      const { message, body } = await replica.api(`POST /clusters/${id}/sync`);

      expect([id, message]).toEqual([id, undefined]);
      expect(body.changes.map(({ setting }) => setting).sort()).toEqual([
        'drainTimeout',
        'identityProviders',
        'labels',
        'patch',
        'pools.special',
        'pullSecret',
      ]);
      expect(
        body.unchangeable.map(({ detail }) => detail.split(' ')[0]).sort(),
      ).toEqual([
        'spec.controllerAvailabilityPolicy',
        'spec.fips',
        'spec.olmCatalogPlacement',
      ]);
      expect(
        (await hub.nodePool(`${id}-special`)).spec.management.autoRepair,
      ).toBe(true);
      await replica.until(async () =>
        expect((await replica.get(id)).outOfDate).toBe(false),
      );
    }
  });
});
