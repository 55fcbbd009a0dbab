import { mockServices } from '@backstage/backend-test-utils';
import { ClusterEntityProvider } from './ClusterEntityProvider';

const hosted = (id, fields = {}) => ({
  id,
  uid: id,
  name: id,
  kind: 'hosted',
  hub: 'east',
  owner: 'group:default/team-a',
  ...fields,
});

let feed;
let readFeed;
let listPublished;
let applyMutation;
let logger;
let provider;

beforeEach(async () => {
  jest.useFakeTimers();
  feed = { items: [], unsyncedHubs: [], deleted: [] };
  readFeed = jest.fn(async ({ etag }) =>
    etag === JSON.stringify(feed)
      ? undefined
      : { feed, etag: JSON.stringify(feed) },
  );
  // The catalog lists what it was sent.
  listPublished = jest.fn(async () => feed.items);
  applyMutation = jest.fn();
  logger = mockServices.logger.mock();
  provider = new ClusterEntityProvider({
    readFeed,
    listPublished,
    logger,
    defaultOwner: 'group:default/platform',
  });
  await provider.connect({ applyMutation });
});

afterEach(() => jest.useRealTimers());

/** Polls until nothing is pending, and gives what the catalog was told. */
async function sync(items = feed.items, unsyncedHubs = [], deleted = []) {
  feed = { items, unsyncedHubs, deleted };
  applyMutation.mockClear();
  await provider.refresh();
  await provider.refresh();
  return applyMutation.mock.calls.flatMap(([{ type, added, removed }]) => [
    ...added.map(({ entity }) => `${type} +${entity.metadata.name}`),
    ...removed.map(({ entityRef }) => `${type} -${entityRef.split('/')[1]}`),
  ]);
}

it('sends only what was added, changed or removed', async () => {
  expect(await sync([hosted('a'), hosted('b'), hosted('c')])).toEqual([
    'delta +a',
    'delta +b',
    'delta +c',
  ]);
  expect(
    await sync(
      [hosted('a'), hosted('b', { owner: 'team-b' }), hosted('d')],
      [],
      ['c'],
    ),
  ).toEqual(['delta +b', 'delta +d', 'delta -c']);
});

it('polls with the ETag, and sends nothing while it holds', async () => {
  await sync([hosted('a')]);
  expect(await sync()).toEqual([]);
  expect(readFeed).toHaveBeenLastCalledWith({ etag: JSON.stringify(feed) });
});

it('keeps the entities of a hub that is down, and only those', async () => {
  await sync([hosted('a'), hosted('b', { hub: 'west' })]);
  jest.advanceTimersByTime(100_000);
  expect(await sync([], ['east'])).toEqual(['delta -b']);
  expect(await sync([], [])).toEqual(['delta -a']);
});

it('keeps a new entity that a replica does not list, for as long as that one may be behind', async () => {
  await sync([hosted('a')]);
  expect(await sync([])).toEqual([]);

  jest.advanceTimersByTime(100_000);

  expect(await sync()).toEqual(['delta -a']);
});

it('removes an entity whose cluster was seen to go, although its hub has gone too', async () => {
  await sync([hosted('a'), hosted('b')]);
  expect(await sync([], ['east'], ['a'])).toEqual(['delta -a']);
});

it('keeps the entity of a namesake, although a replica that is behind saw the first one go', async () => {
  await sync([hosted('a')]);
  jest.advanceTimersByTime(100_000);
  await sync([hosted('a', { uid: 'second' })], [], ['a']);

  expect(await sync([], [], ['a'])).toEqual([]);
  expect(await sync([], [], ['second'])).toEqual(['delta -a']);
});

it('after a restart removes what ended meanwhile, once its hub has answered', async () => {
  listPublished.mockResolvedValue([
    { id: 'a', hub: 'east' },
    { id: 'b', hub: 'west' },
  ]);
  expect(await sync([], ['east'])).toEqual(['delta -b']);
  expect(await sync([], [])).toEqual(['delta -a']);
});

it('removes nothing while the backend is down, and warns once', async () => {
  await sync([hosted('a')]);
  const healthy = readFeed.getMockImplementation();
  readFeed.mockRejectedValue(new Error('It is away.'));
  for (let round = 0; round < 10; round++) {
    expect(await sync([], [], ['a'])).toEqual([]);
  }
  expect(logger.warn.mock.calls).toEqual([
    [expect.stringContaining('It is away.')],
  ]);

  readFeed.mockImplementation(healthy);
  expect(await sync([], [], ['a'])).toEqual(['delta -a']);
});

it('sends a delta again that the catalog did not take', async () => {
  await sync([hosted('a')]);
  applyMutation.mockRejectedValueOnce(new Error('The database is away.'));
  const delta = ['delta +b', 'delta -a'];
  expect(await sync([hosted('b')], [], ['a'])).toEqual([...delta, ...delta]);
});

it('publishes although the catalog cannot yet be read', async () => {
  listPublished.mockRejectedValue(new Error('It is starting.'));
  expect(await sync([hosted('a')])).toEqual(['delta +a']);
});

it('puts back an entity that someone removed by hand', async () => {
  await sync([hosted('a'), hosted('b')]);
  listPublished.mockResolvedValue([{ id: 'b', hub: 'east' }]);
  jest.advanceTimersByTime(10 * 60_000);
  expect(await sync()).toEqual(['delta +a']);
});
