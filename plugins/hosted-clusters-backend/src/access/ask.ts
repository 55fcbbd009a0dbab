import type { LoggerService } from '@backstage/backend-plugin-api';
import {
  AuthenticationError,
  ServiceUnavailableError,
} from '@backstage/errors';

const PATIENCE_MS = 5_000;

/** The sign-in service works, and has no record of the caller. */
export class GroupsUnknownError extends AuthenticationError {}

/**
 * Waits for an answer from another of Backstage's plugins. They need the database and set no deadline, so silence and
 * failure become a 503 that names the plugin. A refusal of the caller passes as it is.
 */
export async function ask<T>(
  whom: string,
  answer: Promise<T>,
  logger: LoggerService,
): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error('no answer')), PATIENCE_MS);
  });
  try {
    return await Promise.race([answer, silence]);
  } catch (error) {
    const { name, statusCode } = Object(error);
    if (
      ['AuthenticationError', 'NotAllowedError'].includes(name) ||
      [401, 403].includes(statusCode)
    ) {
      throw error;
    }
    logger.warn(`The ${whom} failed: ${error}`);
    if (statusCode === 404 && /user info/i.test(String(Object(error).cause))) {
      throw new GroupsUnknownError(
        'Backstage no longer has your groups on record. Sign out, and in again.',
      );
    }
    throw new ServiceUnavailableError(
      `Backstage's ${whom} is not answering, so your rights are not known. Its database may be down. Clusters keep running; try again in a minute.`,
    );
  } finally {
    clearTimeout(timer);
  }
}
