import { TestDatabases } from '@backstage/backend-test-utils';

/** SQLite, and the PostgreSQL that `scripts/test` starts. Call it at the top of a test file. */
export function testDatabases() {
  const databases = TestDatabases.create({
    ids: ['SQLITE_3', 'POSTGRES_15'],
    disableDocker: true,
  });
  const onPostgres = databases.supports('POSTGRES_15') ? it : it.skip;
  return { databases, onPostgres };
}
