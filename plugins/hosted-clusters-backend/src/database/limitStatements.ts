import type { Knex } from 'knex';

/** Longer than `SilenceGuard` waits, so that this plugin's own transactions fail there, with its message. */
const PATIENCE_MS = 15_000;
/** Enough for a database that answers: after the plugin has stopped, the scheduler may still have a claim to free. */
const LAST_PATIENCE_MS = 250;

interface Connection {
  __knexUid: string;
}

/** The requests for a connection in knex's pool, tarn, which has no way to fail them short of its own end. */
interface Queues {
  pendingAcquires?: { abort(): void }[];
  pendingValidations?: { abort(): void }[];
}

/**
 * Closes each connection that is taken from the pool and then begins no statement for 15 s, which fails the one that it
 * waits for. Backstage's scheduler shares the pool and sets no deadline, so one connection that a failover has left
 * silent would stop every job for good.
 *
 * Returns a function for the shutdown. It closes the connections that are taken, and from then on cuts short each wait
 * for a connection or an answer. Backstage stores the plugin's signing key through this pool, and does not exit while
 * an event waits for that key.
 */
export function limitStatements(knex: Knex): () => void {
  const { client } = knex;
  const { pool } = client;
  const taken = new Map<
    string,
    { connection: Connection; timer: NodeJS.Timeout }
  >();
  let patienceMs = PATIENCE_MS;

  function forget({ __knexUid: uid }: Connection): void {
    clearTimeout(taken.get(uid)?.timer);
    taken.delete(uid);
  }

  function close(connection: Connection): void {
    forget(connection);
    client.destroyRawConnection(connection).catch(() => {});
  }

  function limitWaiting(): void {
    const { pendingAcquires = [], pendingValidations = [] }: Queues = pool;
    const waiting = [...pendingAcquires, ...pendingValidations];
    // To one that has got its connection meanwhile, this does nothing.
    setTimeout(
      () => waiting.forEach(request => request.abort()),
      LAST_PATIENCE_MS,
    ).unref();
  }

  pool.on('acquireSuccess', (_: number, connection: Connection) => {
    const timer = setTimeout(close, patienceMs, connection).unref();
    taken.set(connection.__knexUid, { connection, timer });
  });
  pool.on('release', forget);
  knex.on('query', ({ __knexUid: uid }: Connection) =>
    taken.get(uid)?.timer.refresh(),
  );
  return () => {
    patienceMs = LAST_PATIENCE_MS;
    taken.forEach(({ connection }) => close(connection));
    limitWaiting();
    // The pool tells of a request before it queues it.
    pool.on('acquireRequest', () => queueMicrotask(limitWaiting));
  };
}
