import type { Knex } from 'knex';

/** Longer than `SilenceGuard` waits, so that this plugin's own transactions fail there, with its message. */
const PATIENCE_MS = 15_000;

interface Connection {
  __knexUid: string;
}

/**
 * Closes each connection that is taken from the pool and then begins no statement for 15 s, which fails the one that it
 * waits for. Backstage's scheduler shares the pool and sets no deadline, so one connection that a failover has left
 * silent would stop every job for good. Returns a function that closes those that are taken now.
 */
export function limitStatements(knex: Knex): () => void {
  const { client } = knex;
  const taken = new Map<
    string,
    { connection: Connection; timer: NodeJS.Timeout }
  >();

  function forget({ __knexUid: uid }: Connection): void {
    clearTimeout(taken.get(uid)?.timer);
    taken.delete(uid);
  }

  function close(connection: Connection): void {
    forget(connection);
    client.destroyRawConnection(connection).catch(() => {});
  }

  client.pool.on('acquireSuccess', (_: number, connection: Connection) => {
    const timer = setTimeout(close, PATIENCE_MS, connection).unref();
    taken.set(connection.__knexUid, { connection, timer });
  });
  client.pool.on('release', forget);
  knex.on('query', ({ __knexUid: uid }: Connection) =>
    taken.get(uid)?.timer.refresh(),
  );
  return () => taken.forEach(({ connection }) => close(connection));
}
