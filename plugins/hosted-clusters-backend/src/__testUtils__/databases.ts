import { TestDatabases } from '@backstage/backend-test-utils';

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
