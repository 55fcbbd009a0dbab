import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { startSandbox, waitFor, type Sandbox } from 'hosted-clusters-sandbox';
import { installApp } from '../app/installApp';
import { assertPortFree } from './assertPortFree';
import type { Portal, PortalOptions } from './Portal';
import { Server } from './Server';
import { spawnBackend, spawnDevServer } from './spawnServer';
import { waitUntilReady } from './waitUntilReady';
import { writeConfig } from './writeConfig';

const DEV_APP_PORT = 3000;

/** Starts the sandbox, if one is asked for, and the portal on it. Resolves when a user would find it ready. */
export async function launchPortal(options: PortalOptions): Promise<Portal> {
  const { port, stateDir, hub, app, progress = (): void => {} } = options;
  const url = `http://localhost:${port}`;
  const appUrl = app === 'dev' ? `http://localhost:${DEV_APP_PORT}` : url;
  const appFolder = join(stateDir, 'app');
  const logFile = join(stateDir, 'backend.log');
  if (app === 'dev') {
    await assertPortFree(
      DEV_APP_PORT,
      "stop what listens there, because the app's development server needs it",
    );
  }

  await Promise.all(
    [appFolder, logFile].map(path =>
      rm(path, { recursive: true, force: true }),
    ),
  );
  await mkdir(appFolder, { recursive: true, mode: 0o700 });
  // Backstage finds the app that it serves as it would find a package.
  await writeFile(join(appFolder, 'package.json'), '{}');
  if (app === 'built') {
    await installApp(appFolder, progress);
  }

  let configFiles: string[] = [];
  let fail: (error: Error) => void;
  const failed = new Promise<Error>(resolve => (fail = resolve));
  const backend = new Server(
    'backend',
    () =>
      app === 'dev'
        ? spawnDevServer('backend', configFiles)
        : spawnBackend(configFiles, logFile),
    error => fail(error),
  );
  const devApp = new Server(
    'app',
    () => spawnDevServer('app', configFiles),
    error => fail(error),
  );

  let sandbox: Sandbox | undefined;
  const startBackend = async (
    hubPatienceMs = sandbox ? 60_000 : 10_000,
  ): Promise<string[]> => {
    configFiles = await writeConfig(options, {
      url,
      appUrl,
      appFolder,
      sandbox,
    });
    return backend.start(signal =>
      waitUntilReady(url, { signal, hubPatienceMs }),
    );
  };
  const stop = async (): Promise<void> => {
    await Promise.all([backend.stop(), devApp.stop()]);
    await sandbox?.stop();
  };
  try {
    if ('sandbox' in hub) {
      progress('Starting the sandbox');
      sandbox = await startSandbox({ ...hub.sandbox, stateDir });
    }
    progress('Starting the portal');
    const unsyncedHubs = await startBackend();
    if (app === 'dev') {
      await devApp.start(signal =>
        waitFor(async () => (await fetch(appUrl)).ok, {
          signal,
          timeoutMs: 300_000,
          what: 'the app',
        }),
      );
    }
    return {
      url,
      appUrl,
      sandbox,
      logFile,
      unsyncedHubs,
      failed,
      stopBackend: () => backend.stop(),
      startBackend,
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
