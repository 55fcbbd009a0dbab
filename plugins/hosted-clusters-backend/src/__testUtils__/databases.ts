import { TestDatabases } from '@backstage/backend-test-utils';
import connect from 'knex';
import { startRelay } from '../kube/__testUtils__/startRelay';

/** SQLite, and the PostgreSQL that `scripts/test` starts. Call it at the top of a test file. */
export function testDatabases() {
  const databases = TestDatabases.create({
    ids: ['SQLITE_3', 'POSTGRES_15'],
    disableDocker: true,
  });
  if (!databases.supports('POSTGRES_15')) {
    throw new Error(
      'These tests need PostgreSQL. Run them with scripts/test api.',
    );
  }
  return databases;
}

/** How to reach the PostgreSQL database that `knex` uses. Knex hides the password from a spread. */
export function connectionOf(knex) {
  const { connection } = knex.client.config;
  return { ...connection, password: connection.password };
}

/** A new PostgreSQL database, reached through a relay that can fail. */
export async function startRelayedDatabase(databases, pool = {}) {
  const connection = connectionOf(await databases.init('POSTGRES_15'));
  const relay = await startRelay(`tcp://127.0.0.1:${connection.port}`);
  const knex = connect({
    client: 'pg',
    connection: { ...connection, port: relay.port },
    pool: { min: 0, ...pool },
    log: { warn() {} },
  });
  return {
    knex,
    relay,
    async stop() {
      relay.stop();
      await knex.destroy();
    },
  };
}
