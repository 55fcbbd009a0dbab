import {
  resolvePackagePath,
  type DatabaseService,
  type LoggerService,
} from '@backstage/backend-plugin-api';
import { CustomErrorBase, ServiceUnavailableError } from '@backstage/errors';
import type { Knex } from 'knex';
import { limitStatements } from './limitStatements';
import { SilenceGuard } from './SilenceGuard';

export const MIGRATIONS_DIRECTORY = resolvePackagePath(
  'backstage-plugin-hosted-clusters-backend',
  'migrations',
);

/** The plugin's connection. Its failures reach callers as one plain sentence, without SQL or addresses. */
export class Database {
  static async open(
    service: DatabaseService,
    logger: LoggerService,
  ): Promise<Database> {
    const knex = await service.getClient();
    if (!service.migrations?.skip) {
      await knex.migrate.latest({ directory: MIGRATIONS_DIRECTORY });
    }
    return new Database(knex, logger);
  }

  /** SQLite is in this process, and cannot go silent. */
  readonly #guard?: SilenceGuard;
  readonly #cutShort?: () => void;

  private constructor(
    private readonly knex: Knex,
    private readonly logger: LoggerService,
  ) {
    if (knex.client.dialect !== 'sqlite3') {
      this.#guard = new SilenceGuard(knex);
      this.#cutShort = limitStatements(knex);
    }
  }

  read<T>(work: (knex: Knex) => PromiseLike<T>): Promise<T> {
    return this.#transaction(async tx => await work(tx));
  }

  /** Runs in one transaction. */
  write<T>(work: (tx: Knex.Transaction) => PromiseLike<T>): Promise<T> {
    return this.#transaction(async tx => {
      if (this.knex.client.dialect === 'postgresql') {
        // A replica that is cut off would otherwise keep its locks from the others for hours.
        await tx.raw("set local idle_in_transaction_session_timeout = '15s'");
      }
      return await work(tx);
    });
  }

  /** Runs in one transaction, while no other replica is in such a transaction. */
  writeAlone<T>(work: (tx: Knex.Transaction) => Promise<T>): Promise<T> {
    return this.write(async tx => {
      await tx('locks')
        .where({ name: 'reservations' })
        .update({ name: 'reservations' });
      return work(tx);
    });
  }

  /** Throws unless the database answers. */
  async ping(): Promise<void> {
    await this.read(knex => knex('locks').first());
  }

  /** Gives up on what is under way, and leaves Backstage's services a pool that waits for nothing long. */
  close(): void {
    this.#guard?.close();
    this.#cutShort?.();
  }

  async #transaction<T>(
    work: (tx: Knex.Transaction) => Promise<T>,
  ): Promise<T> {
    try {
      return await (this.#guard
        ? this.#guard.transaction(work)
        : this.knex.transaction(work));
    } catch (error) {
      if (error instanceof CustomErrorBase) {
        throw error;
      }
      this.logger.warn(`The database failed: ${error}`);
      throw new ServiceUnavailableError(
        "The portal's database is not answering. Clusters keep running; try again in a minute.",
      );
    }
  }
}
