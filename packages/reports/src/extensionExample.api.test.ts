import { mockCredentials } from '@backstage/backend-test-utils';
import hostedClustersPlugin from 'backstage-plugin-hosted-clusters-backend';
import { startSandbox, waitFor } from 'hosted-clusters-sandbox';
import { loadExample } from './__testUtils__/loadExample';
import { startBackend } from './__testUtils__/startBackend';

const { siteModule } = loadExample('CONTRIBUTING.md', 'siteModule.ts');
const stops = [];
afterAll(async () => {
  for (const stop of stops.reverse()) {
    await stop();
  }
});

it("uses the platform, the check and the rule that an adopter's module adds", async () => {
  const sandbox = await startSandbox({ crds: 'own', operator: false });
  stops.push(() => sandbox.stop());
  const shared = {
    hubs: ['sandbox'],
    pullSecret: 'shared-pull-secret',
    versions: ['quay.io/openshift-release-dev/ocp-release:4.20.8-multi'],
    defaults: { workers: 1 },
  };
  const profiles = [
    { ...shared, name: 'dev', platform: 'KubeVirt' },
    {
      ...shared,
      name: 'private',
      platform: 'OpenStack',
      platformSettings: { flavor: 'large' },
    },
  ];
  const backend = await startBackend(
    { hostedClusters: { ...sandbox.config, profiles } },
    [hostedClustersPlugin, siteModule],
  );
  stops.push(() => backend.stop());
  const call = async (path, body) =>
    (
      await fetch(`${backend.baseUrl}/api/hosted-clusters${path}`, {
        method: body ? 'POST' : 'GET',
        headers: { authorization: mockCredentials.user.header() },
        body: JSON.stringify(body),
      })
    ).json();
  const request = (name, profile) => ({ name, profile, owner: 'team-a' });
  await waitFor(async () => !(await call('/clusters')).unsyncedHubs.length);

  const { manifests, findings } = await call(
    '/preflight',
    request('web', 'private'),
  );
  const refused = await call('/clusters', request('prod-web', 'dev'));
  await call('/clusters', request('web', 'dev'));

  expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(manifests.find(({ kind }) => kind === 'NodePool').spec).toMatchObject({
    platform: { type: 'OpenStack', openstack: { flavor: 'large' } },
  });
  expect(refused.error.message).toContain('ordered by ticket');
  expect((await call('/clusters/web/health')).findings).toMatchObject([
    { cause: 'single-worker' },
  ]);
}, 180_000);
