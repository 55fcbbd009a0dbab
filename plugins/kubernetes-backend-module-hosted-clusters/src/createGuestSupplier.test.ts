import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { createGuestSupplier } from './createGuestSupplier';
import { readSettings } from './readSettings';

const MINUTE = 60_000;
const never = () => new Promise(() => {});

const cluster = (id, fields = {}) => ({
  id,
  uid: id,
  owner: 'group:default/team-a',
  phase: 'running',
  ...fields,
});

/** Each cluster is a page of its own. */
function setUp(clusters, { data = {}, administrator = false } = {}) {
  let issued = 0;
  const client = {
    getIdentity: async () => ({ administrator }),
    listClusters: jest.fn(async ({ cursor = 0 }) => ({
      items: [clusters[cursor]],
      pageInfo: { nextCursor: clusters[cursor + 1] && cursor + 1 },
    })),
    issueWorkloadToken: jest.fn(async id => ({
      url: `https://${id}.example`,
      token: `token-${++issued}`,
      expiresAt: new Date(Date.now() + 10 * MINUTE).toISOString(),
    })),
  };
  const supplier = createGuestSupplier({
    client,
    auth: mockServices.auth(),
    logger: mockServices.logger.mock(),
    settings: readSettings(mockServices.rootConfig({ data })),
  });
  const details = () =>
    supplier.getClusters({ credentials: mockCredentials.user() });
  const offered = async () =>
    (await details()).map(
      ({ name, authMetadata }) => `${name} ${authMetadata.serviceAccountToken}`,
    );
  return { client, details, offered };
}

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

it('offers running clusters that have an owner, from every page', async () => {
  const { offered } = setUp([
    ...['provisioning', 'running', 'sleeping', 'deleting', 'updating'].map(
      phase => cluster(phase, { phase }),
    ),
    cluster('watched', { owner: undefined }),
  ]);
  expect(await offered()).toEqual(['running token-1', 'updating token-2']);
});

it.each([
  [undefined, false, true],
  [undefined, true, false],
  ['readers', false, false],
])(
  "with visibleTo %s and administrator %s, lists as the caller, and only the caller's: %s",
  async (visibleTo, administrator, mine) => {
    const data = { hostedClusters: { workloads: { visibleTo } } };
    const { client, offered } = setUp([cluster('a')], { data, administrator });
    await offered();
    const [[query, { token }]] = client.listClusters.mock.calls;
    expect(query.mine).toBe(mine);
    expect(token).toContain('user:default/mock');
  },
);

it('refuses an unknown visibleTo', () => {
  const data = { hostedClusters: { workloads: { visibleTo: 'all' } } };
  expect(() => setUp([], { data })).toThrow('Set it to owners or readers');
});

it('shares a token between requests, and renews it before it expires', async () => {
  const { offered } = setUp([cluster('a')]);
  expect((await Promise.all([offered(), offered()])).flat()).toEqual([
    'a token-1',
    'a token-1',
  ]);
  jest.advanceTimersByTime(4 * MINUTE);
  expect(await offered()).toEqual(['a token-1']);
  jest.advanceTimersByTime(2 * MINUTE);
  await offered();
  await jest.advanceTimersByTimeAsync(0);
  expect(await offered()).toEqual(['a token-2']);
});

it('gives a later namesake a token of its own', async () => {
  const clusters = [cluster('a')];
  const { offered } = setUp(clusters);
  await offered();
  clusters[0].uid = 'later';
  expect(await offered()).toEqual(['a token-2']);
});

it('never offers an expired token, and pauses before it asks again', async () => {
  const { client, offered } = setUp([cluster('a')]);
  await offered();
  jest.advanceTimersByTime(10 * MINUTE);
  client.issueWorkloadToken.mockRejectedValueOnce(new Error('down'));
  expect([await offered(), await offered()]).toEqual([[], []]);
  jest.advanceTimersByTime(MINUTE);
  expect(await offered()).toEqual(['a token-2']);
});

it('does not wait for ever for a guest that hangs', async () => {
  const { client, offered } = setUp([cluster('hangs'), cluster('b')]);
  client.issueWorkloadToken.mockImplementationOnce(never);
  const names = offered();
  await jest.advanceTimersByTimeAsync(5000);
  expect(await names).toEqual(['b token-1']);
});

it('offers nothing while the hosted-clusters plugin fails', async () => {
  const { client, offered } = setUp([cluster('a')]);
  client.listClusters.mockRejectedValue(new Error('503'));
  expect(await offered()).toEqual([]);
});

it('links the console, and asks only for custom resources that the token can read', async () => {
  const routes = {
    group: 'route.openshift.io',
    apiVersion: 'v1',
    plural: 'routes',
  };
  const customResources = [routes, { ...routes, group: 'example.com' }];
  const consoleUrl = 'https://console.example';
  const { details } = setUp([cluster('a', { consoleUrl })], {
    data: { kubernetes: { customResources } },
  });
  expect(await details()).toMatchObject([
    { dashboardUrl: consoleUrl, customResources: [routes] },
  ]);
});
