import { ServiceUnavailableError } from '@backstage/errors';

const PATIENCE_MS = 5_000;

/**
 * Waits for an answer from another of Backstage's plugins. They need the database and set no deadline, so silence and
 * failure become a 503 that names the plugin. A refusal of the caller passes as it is.
 */
export async function ask<T>(whom: string, answer: Promise<T>): Promise<T> {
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
    throw new ServiceUnavailableError(
      `Backstage's ${whom} is not answering, so your rights are not known. Its database may be down. Clusters keep running; try again in a minute.`,
    );
  } finally {
    clearTimeout(timer);
  }
}
