import { mockServices } from '@backstage/backend-test-utils';
import * as fc from 'fast-check';
import { Roster } from '../Roster';
import { Listings } from './Listings';

const cluster = (id, fields = {}) => ({
  id,
  name: id,
  kind: 'hosted',
  hub: 'east',
  status: 'healthy',
  ...fields,
});
const failing = (id, cause, fields = {}) =>
  cluster(id, {
    status: 'degraded',
    rootFinding: { cause, summary: `${id} is broken.` },
    ...fields,
  });

const HUBS = [
  { name: 'east', synced: true },
  { name: 'west', synced: false },
];

function start(clusters) {
  const roster = new Roster(mockServices.logger.mock());
  const listings = new Listings(roster, HUBS);
  const put = one => roster.put({ cluster: one });
  clusters.forEach(put);
  return { roster, listings, put };
}
const query = (clusters, parameters = {}, sight = undefined) =>
  start(clusters).listings.query(parameters, sight);
const ids = page => page.items.map(({ id }) => id);

describe('a query', () => {
  const fleet = [
    cluster('shop', {
      owner: 'group:default/a',
      version: '4.20.8',
      expiresAt: '2026-01-01T00:00:00.000Z',
    }),
    failing('blog', 'csr-pending', {
      owner: 'group:default/b',
      version: '4.9.1',
    }),
    failing('wiki', 'csr-pending', { hub: 'north', status: 'unavailable' }),
    failing('chat', 'csr-pending'),
    cluster('east', { kind: 'hub', hub: undefined }),
  ];

  it.each([
    [{}, 'blog chat east shop wiki'],
    [{ owners: ['Group:default/A'] }, 'shop'],
    [{ owners: [] }, ''],
    [{ hub: 'north' }, 'wiki'],
    [{ kind: ['hub'] }, 'east'],
    [{ status: 'degraded' }, 'blog chat'],
    [{ q: ' CSR ' }, 'blog chat wiki'],
    [{ expiresBefore: new Date('2026-01-02') }, 'shop'],
    [{ expiresBefore: new Date('2026-01-01') }, 'shop'],
    [{ expiresBefore: new Date('2025-12-31') }, ''],
    [{ sort: 'status' }, 'wiki blog chat east shop'],
    [{ sort: 'version' }, 'blog shop chat east wiki'],
    [{ sort: 'version', order: 'desc' }, 'shop blog wiki east chat'],
  ])('answers %j', (parameters, expected) => {
    expect(ids(query(fleet, parameters)).join(' ')).toBe(expected);
  });

  it('counts every status while one is chosen', () => {
    expect(query(fleet, { status: 'unavailable' })).toMatchObject({
      totalItems: 1,
      counts: { healthy: 2, degraded: 2, unavailable: 1 },
    });
  });

  it('names a cause that clusters on one hub share, and the hubs that are missing', () => {
    expect(query(fleet)).toMatchObject({
      sharedCauses: [
        {
          hub: 'east',
          cause: 'csr-pending',
          clusters: 2,
          summary: 'blog is broken.',
        },
      ],
      unsyncedHubs: ['west'],
    });
  });

  it('answers as if what the caller may not see did not exist', () => {
    const covers = ({ id }) => id === 'chat';

    expect(query(fleet, { limit: 1 }, { key: 'chat', covers })).toEqual({
      ...query(fleet.filter(covers), { limit: 1 }),
      unsyncedHubs: [],
    });
  });

  it('goes on from a cursor whose cluster has gone', () => {
    const cursor = query(fleet, { limit: 2 }).pageInfo.nextCursor;
    const rest = fleet.filter(({ id }) => id !== 'chat');

    expect(ids(query(rest, { cursor }))).toEqual(['east', 'shop', 'wiki']);
  });

  it('refuses a cursor that is broken or from another order', () => {
    const cursor = query(fleet, { limit: 2 }).pageInfo.nextCursor;

    expect(() => query(fleet, { cursor: 'nonsense' })).toThrow('not valid');
    expect(() => query(fleet, { cursor, sort: 'hub' })).toThrow(
      'another sort order',
    );
  });

  it('gives each cluster once, in order, at any page size', async () => {
    const owners = fc.array(
      fc.option(fc.constantFrom('a', 'b', 'c'), { nil: undefined }),
      { size: 'medium' },
    );
    const property = fc.property(
      owners,
      fc.integer({ min: 1, max: 9 }),
      fc.constantFrom('asc', 'desc'),
      (all, limit, order) => {
        const clusters = all.map((owner, index) =>
          cluster(`c${index}`, { owner }),
        );
        const paged = [];
        let cursor;
        do {
          const page = query(clusters, { sort: 'owner', order, limit, cursor });
          paged.push(...ids(page));
          cursor = page.pageInfo.nextCursor;
        } while (cursor);

        expect(paged).toEqual(
          ids(
            query(clusters.toReversed(), { sort: 'owner', order, limit: 500 }),
          ),
        );
        expect(paged).toHaveLength(clusters.length);
      },
    );
    await fc.assert(property, { seed: 1 });
  });
});

describe('in a fleet that changes', () => {
  const SIGHTS = [
    undefined,
    { key: 'of a', covers: ({ owner }) => owner === 'a' },
    { key: 'on east', covers: ({ hub }) => hub === 'east' },
  ];
  const maybe = (...values) => fc.constantFrom(undefined, ...values);
  const id = fc.constantFrom(...'pqrstuvw');
  const status = ['healthy', 'degraded'];
  const anyCluster = fc.record({
    id,
    name: fc.constantFrom('shop', 'blog'),
    kind: fc.constant('hosted'),
    hub: fc.constantFrom('east', 'west'),
    status: fc.constantFrom(...status),
    owner: maybe('a', 'b'),
    expiresAt: maybe(...[1, 2, 3].map(ms => new Date(ms).toISOString())),
    rootFinding: maybe({ cause: 'csr-pending', summary: 'It waits.' }),
  });
  const anyQuery = fc.record({
    sort: maybe('owner', 'status', 'expiresAt'),
    order: maybe('desc'),
    status: maybe(...status),
    owners: maybe(['a']),
    q: maybe('shop'),
    expiresBefore: maybe(new Date(2)),
    limit: maybe(2),
  });

  it('answers as a new backend would, whoever asked before', () => {
    const property = fc.property(
      fc.array(fc.tuple(anyQuery, fc.constantFrom(...SIGHTS)), {
        minLength: 1,
        maxLength: 3,
      }),
      fc.array(fc.array(fc.oneof(anyCluster, anyCluster, id))),
      (queries, rounds) => {
        const { roster, listings, put } = start([]);
        for (const changes of rounds) {
          for (const change of changes) {
            if (typeof change !== 'string') {
              put(change);
            } else if (roster.get(change)) {
              roster.remove(roster.get(change));
            }
          }
          const now = Array.from(roster.entries(), entry => entry.cluster);
          for (const [parameters, sight] of queries) {
            expect(listings.query(parameters, sight)).toEqual(
              query(now, parameters, sight),
            );
          }
        }
      },
    );
    fc.assert(property, { seed: 1 });
  });

  it('looks at the clusters that changed, and at no others', () => {
    const { listings, put } = start([...'abcd'].map(name => cluster(name)));
    const sight = { key: 'any', covers: jest.fn(() => true) };
    listings.query({ hub: 'east' }, sight);
    sight.covers.mockClear();

    put(failing('c', 'csr-pending'));

    expect(listings.query({ hub: 'east' }, sight).counts.degraded).toBe(1);
    expect(sight.covers.mock.calls).toMatchObject([[{ id: 'c' }]]);
  });

  it('gives the same page while only clusters change that it does not count', () => {
    const { listings, put } = start([cluster('shop')]);
    const page = listings.query({ hub: 'east' });

    put(cluster('blog', { hub: 'west' }));

    expect(listings.query({ hub: 'east' })).toBe(page);
  });

  it.each([4_999, 9_997, 9_998, 20_000])(
    'misses no change that %d others followed',
    count => {
      const { listings, put } = start([cluster('shop')]);
      listings.query({});

      put(failing('shop', 'csr-pending'));
      for (let index = 0; index < count; index++) {
        put(cluster('busy'));
      }

      expect(listings.query({}).counts).toMatchObject({
        healthy: 1,
        degraded: 1,
      });
    },
  );
});
