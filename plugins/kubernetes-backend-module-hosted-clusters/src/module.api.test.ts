import { readFileSync } from 'node:fs';
import { resolvePackagePath } from '@backstage/backend-plugin-api';
import { mockCredentials } from '@backstage/backend-test-utils';
import { startSandbox, waitFor } from 'hosted-clusters-sandbox';
import { parse } from 'yaml';
import { spawnBackend } from './__testUtils__/spawnBackend';

jest.setTimeout(300_000);

const OWNER = 'user:default/owner';
const STRANGER = 'user:default/stranger';
const TEAM = 'group:default/team-a';
const COMPONENT = {
  apiVersion: 'backstage.io/v1alpha1',
  kind: 'Component',
  metadata: { name: 'cart', namespace: 'default' },
};

let sandbox;
let backend;

async function call(route, { as = OWNER, body, cluster } = {}) {
  const [method, path] = route.split(' ');
  const response = await fetch(`${backend.baseUrl}/api${path}`, {
    method,
    headers: {
      authorization: mockCredentials.user.header(as),
      'content-type': 'application/json',
      ...(cluster && { 'backstage-kubernetes-cluster': cluster }),
    },
    body: JSON.stringify(body),
  });
  return { status: response.status, body: await response.json() };
}

const clusterNames = async as =>
  (await call('GET /kubernetes/clusters', { as })).body.items.map(
    ({ name }) => name,
  );

const pod = name => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: {
    name,
    namespace: 'default',
    labels: { 'backstage.io/kubernetes-id': 'cart' },
  },
  spec: { containers: [{ name: 'cart', image: 'example.invalid/cart' }] },
});

beforeAll(async () => {
  sandbox = await startSandbox({ crds: 'own', speed: 200, log() {} });
  const { url, caData, token } = sandbox.hub;
  const profiles = resolvePackagePath(
    'hosted-clusters-sandbox',
    'demo/profiles.yaml',
  );
  const own = {
    name: 'own',
    url,
    caData,
    authProvider: 'serviceAccount',
    serviceAccountToken: token,
  };
  const data = {
    hostedClusters: {
      ...sandbox.config,
      profiles: parse(readFileSync(profiles, 'utf8'), { merge: true }),
      workloads: { visibleTo: 'owners' },
    },
    kubernetes: {
      serviceLocatorMethod: { type: 'multiTenant' },
      clusterLocatorMethods: [{ type: 'config', clusters: [own] }],
    },
  };
  backend = await spawnBackend({
    data,
    groups: { [OWNER]: [TEAM] },
    entities: [COMPONENT],
  });
});

afterAll(async () => {
  await backend?.stop();
  await sandbox?.stop();
});

it("offers a new cluster once it is running, beside the adopter's own", async () => {
  const body = { name: 'shop', owner: TEAM, profile: 'dev' };
  await waitFor(async () =>
    expect(
      await call('POST /hosted-clusters/clusters', { body }),
    ).toMatchObject({ status: 201 }),
  );
  expect(await clusterNames(OWNER)).toEqual(['own']);
  await waitFor(async () =>
    expect(await clusterNames(OWNER)).toEqual(['own', 'shop']),
  );
});

it("shows a component's pods from both, and never the token", async () => {
  await sandbox.hub.admin.create(pod('at-home'));
  await (await sandbox.guest('shop')).admin.create(pod('in-guest'));
  const { body } = await call('POST /kubernetes/resources/workloads/query', {
    body: { entityRef: 'component:default/cart', auth: {} },
  });
  expect(body.error).toBeUndefined();
  expect(
    body.items.map(({ cluster, resources, errors }) => [
      cluster.name,
      resources.find(({ type }) => type === 'pods').resources[0].metadata.name,
      // No metrics server runs in the sandbox.
      errors.filter(({ errorType }) => errorType !== 'NOT_FOUND'),
    ]),
  ).toEqual([
    ['own', 'at-home', []],
    ['shop', 'in-guest', []],
  ]);
  const clusters = await call('GET /kubernetes/clusters');
  expect(JSON.stringify([body, clusters])).not.toMatch(/eyJ[\w-]{20}/);
});

it.each([
  ['GET', 'pods', 200],
  ['GET', 'secrets', 403],
  ['GET', 'pods/in-guest/log', 403],
  ['GET', 'pods/in-guest/exec', 403],
  ['DELETE', 'pods/in-guest', 403],
])('answers %s %s through the proxy with %i', async (method, path, status) => {
  const route = `${method} /kubernetes/proxy/api/v1/namespaces/default/${path}`;
  expect((await call(route, { cluster: 'shop' })).status).toBe(status);
});

it('keeps the cluster from a stranger', async () => {
  expect(await clusterNames(STRANGER)).toEqual(['own']);
  const { status } = await call('GET /kubernetes/proxy/api/v1/pods', {
    as: STRANGER,
    cluster: 'shop',
  });
  expect(status).toBe(404);
});

it('withdraws a cluster that is being deleted', async () => {
  await call('DELETE /hosted-clusters/clusters/shop');
  expect(await clusterNames(OWNER)).toEqual(['own']);
});
