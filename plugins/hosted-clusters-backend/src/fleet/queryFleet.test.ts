import * as fc from 'fast-check';
import { queryFleet } from './queryFleet';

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

const query = (clusters, parameters = {}, visible = undefined) =>
  queryFleet(
    {
      entries: () => clusters.map(one => ({ cluster: one })),
      hubs: () => [
        { name: 'east', synced: true },
        { name: 'west', synced: false },
      ],
    },
    parameters,
    visible,
  );
const ids = page => page.items.map(({ id }) => id);

describe('queryFleet', () => {
  const fleet = [
    cluster('shop', {
      owner: 'group:default/a',
      version: '4.20.8',
      expiresAt: '2026-01-01T00:00:00Z',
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
    const visible = ({ id }) => id === 'chat';

    expect(query(fleet, { limit: 1 }, visible)).toEqual(
      query(fleet.filter(visible), { limit: 1 }),
    );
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
