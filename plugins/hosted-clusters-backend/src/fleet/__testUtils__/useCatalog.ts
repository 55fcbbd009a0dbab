import { once } from 'node:events';
import { createServer } from 'node:http';
import { mockServices } from '@backstage/backend-test-utils';
// eslint-disable-next-line @backstage/no-mixed-plugin-imports -- what the feed leads to is tested on the real catalog
import catalogPlugin from '@backstage/plugin-catalog-backend';
// eslint-disable-next-line @backstage/no-mixed-plugin-imports -- as above
import catalogModule from 'backstage-plugin-catalog-backend-module-hosted-clusters';
import { CATALOG_EVENT_TOPIC } from 'backstage-plugin-hosted-clusters-common';
import { startNeighbours } from '../../__testUtils__/startNeighbours';
import { until } from '../../kube/__testUtils__/waiting';

/** The catalog compares the hash of each entity that it is sent, changed or not, and deletes a row for each removal. */
const MUTATION = /unprocessed_hash|^delete from .refresh_state. /;

/** One real catalog for a test file, with the entity provider, which reads the replica that it was last given. */
export function useCatalog(databases) {
  const events = mockServices.events();
  let replica;
  let backend;
  let feeds;

  const catalog = {
    /** The statements by which the catalog has stored what the provider sent. Tests may empty it. */
    mutations: [],
    follow(next) {
      replica = next;
      feeds = jest.spyOn(next.services.fleet, 'catalogFeed');
    },
    /** Resolves when the provider has read the feed as it is now, and has acted on it. */
    async caughtUp() {
      feeds.mockClear();
      await until(async () => {
        await events.publish({ topic: CATALOG_EVENT_TOPIC, eventPayload: {} });
        return feeds.mock.calls.length >= 2;
      });
    },
    /** By name. An entity that vanished and came back has another UID. */
    async uids() {
      const reply = await fetch(`${backend.baseUrl}/api/catalog/entities`);
      return Object.fromEntries(
        (await reply.json()).map(({ metadata }) => [
          metadata.name,
          metadata.uid,
        ]),
      );
    },
    /** Waits until the catalog has just these entities, and gives their UIDs. */
    async untilHolds(...names) {
      await catalog.caughtUp();
      await until(async () =>
        expect(Object.keys(await catalog.uids()).sort()).toEqual(names.sort()),
      );
      await catalog.caughtUp();
      return catalog.uids();
    },
  };

  beforeAll(async () => {
    const knex = await databases.init('SQLITE_3');
    backend = await startNeighbours(
      () => replica,
      [
        catalogPlugin,
        catalogModule,
        mockServices.database.factory({ knex }),
        mockServices.events.mock({
          subscribe: options => events.subscribe(options),
        }).factory,
      ],
      {
        catalog: {
          stitchingStrategy: { pollingInterval: { milliseconds: 100 } },
        },
      },
    );
    knex.on('query', ({ sql }) => {
      if (MUTATION.test(sql)) {
        catalog.mutations.push(sql);
      }
    });
  });
  /** Empties the catalog, by a feed that lists what it has and then says that all of it has gone. */
  afterEach(async () => {
    const ids = Object.keys(await catalog.uids());
    let feed = {
      items: ids.map(id => ({ id, uid: id, name: id, kind: 'hosted' })),
      unsyncedHubs: [],
      deleted: [],
    };
    feeds = jest.fn(() => JSON.stringify(feed));
    const server = createServer((_, response) => response.end(feeds()));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    replica = { url: `http://127.0.0.1:${server.address().port}` };
    await catalog.caughtUp();
    feed = { ...feed, items: [], deleted: ids };
    await catalog.untilHolds();
    server.closeAllConnections();
    server.close();
  });
  afterAll(() => backend?.stop());
  return catalog;
}
