import { once } from 'node:events';
import type { RootHttpRouterConfigureContext } from '@backstage/backend-defaults/rootHttpRouter';

const CUT_REQUESTS_MS = 4_000;
const GIVE_UP_MS = 4_500;

/**
 * Ends the process within 5 s of a signal. Backstage sets no deadline, and while the database is silent it waits for
 * ever: for any plugin's open request or event, and for the catalog to finish starting.
 */
export function limitShutdown(
  { config, lifecycle, logger, server }: RootHttpRouterConfigureContext,
  host: NodeJS.Process = process,
): void {
  // Whoever sets this has asked for a longer shutdown.
  if (config.has('backend.lifecycle.serverShutdownDelay')) {
    return;
  }
  const signalled = Promise.race([once(host, 'SIGTERM'), once(host, 'SIGINT')]);
  // Not before every plugin is set up, since a migration that is cut off can leave its lock behind.
  lifecycle.addStartupHook(() => {
    void signalled.then(() => {
      setTimeout(() => server.closeAllConnections(), CUT_REQUESTS_MS).unref();
      setTimeout(() => {
        logger.error(
          `Exiting, though not every plugin has stopped after ${GIVE_UP_MS} ms. Check that the database answers.`,
        );
        host.exit(1);
      }, GIVE_UP_MS).unref();
    });
  });
}
