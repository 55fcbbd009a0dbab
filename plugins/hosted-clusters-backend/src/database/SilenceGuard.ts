import type { Knex } from 'knex';

/** How long one statement may go unanswered. The drivers would wait for ever. */
const PATIENCE_MS = 5_000;

class SilenceError extends Error {}

/**
 * Runs transactions on a database server that may go silent without closing its connections. One that waits too long
 * loses its connection, and so is rolled back. If no other got an answer meanwhile, the next fail at once, until a probe
 * gets one.
 */
export class SilenceGuard {
  readonly #giveUps = new Set<(error: Error) => void>();
  /** The timers of those that wait for a connection. While others get answers, the pool is only busy. */
  readonly #queued = new Set<NodeJS.Timeout>();
  #answers = 0;
  #isSilent = false;
  #isClosed = false;

  constructor(private readonly knex: Knex) {}

  async transaction<T>(work: (tx: Knex.Transaction) => Promise<T>): Promise<T> {
    if (this.#isSilent || this.#isClosed) {
      throw new Error(this.#isClosed ? 'it is closed' : 'it is still silent');
    }
    try {
      return await this.#attempt(work);
    } catch (error) {
      if (error instanceof SilenceError && !this.#isSilent) {
        void this.#probe();
      }
      throw error;
    }
  }

  /** Fails the transactions that are under way, and all later ones. */
  close(): void {
    this.#isClosed = true;
    this.#giveUps.forEach(giveUp => giveUp(new Error('it is closed')));
  }

  async #probe(): Promise<void> {
    this.#isSilent = true;
    while (this.#isSilent && !this.#isClosed) {
      this.#isSilent = await this.#attempt(async () => false).catch(
        error => error instanceof SilenceError,
      );
    }
  }

  async #attempt<T>(work: (tx: Knex.Transaction) => Promise<T>): Promise<T> {
    const { client } = this.knex;
    let giveUp: (error: Error) => void = () => {};
    const givenUp = new Promise<never>((_, reject) => (giveUp = reject));
    let answersBefore: number | undefined;
    const timer = setTimeout(() => {
      const message = `no answer in ${PATIENCE_MS} ms`;
      // While others are answered, this one waits for a lock, or only its own connection is dead.
      const othersAnswered = this.#answers > (answersBefore ?? Infinity);
      giveUp(othersAnswered ? new Error(message) : new SilenceError(message));
    }, PATIENCE_MS);
    const onAnswer = (): void => {
      answersBefore = ++this.#answers;
      [timer, ...this.#queued].forEach(waiting => waiting.refresh());
    };
    this.#giveUps.add(giveUp);
    this.#queued.add(timer);
    const acquired: Promise<unknown> = client.acquireConnection();
    let ended: Promise<unknown> = acquired;
    try {
      const connection = await Promise.race([acquired, givenUp]);
      this.#queued.delete(timer);
      timer.refresh();
      answersBefore = this.#answers;
      const result = this.knex.transaction(
        tx => work(tx.on('query-response', onAnswer)),
        { connection },
      );
      ended = result;
      givenUp
        .catch(() => client.destroyRawConnection(connection))
        .catch(() => {});
      return await Promise.race([result, givenUp]);
    } finally {
      clearTimeout(timer);
      this.#giveUps.delete(giveUp);
      this.#queued.delete(timer);
      Promise.allSettled([ended])
        .then(async () => client.releaseConnection(await acquired))
        .catch(() => {});
    }
  }
}
