import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchPortal, type Portal } from 'hosted-clusters-launcher';
import {
  freePort,
  type Sandbox,
  type SandboxOptions,
} from 'hosted-clusters-sandbox';
import { connectAsGuest, type GuestSession } from './connectAsGuest';

export interface TestPortalOptions {
  /** By default there are no ready-made clusters, guests are light, and an install takes about 2 s. */
  sandbox?: SandboxOptions;
  /** False serves the API alone, and needs no build of the app. */
  app?: boolean;
  /** Applies over the demo's config. */
  config?: object | ((sandbox: Sandbox) => object | Promise<object>);
}

export interface TestPortal extends Portal, GuestSession {
  sandbox: Sandbox;
  /** Holds the database and the logs. It is removed by `stop`. */
  stateDir: string;
  readLog(): Promise<string>;
}

/** Long enough for a build of the app on a busy machine. */
export const PORTAL_TIMEOUT = 600_000;

/** Starts the demo on free ports, with a state folder of its own. */
export async function startPortal(
  options: TestPortalOptions = {},
): Promise<TestPortal> {
  const { app = true, config = {} } = options;
  const stateDir = await mkdtemp(join(tmpdir(), 'hosted-clusters-portal-'));
  const removeState = (): Promise<void> =>
    rm(stateDir, { recursive: true, force: true, maxRetries: 3 });
  const portal = await launchPortal({
    port: await freePort(),
    stateDir,
    hub: { sandbox: { guests: 'light', speed: 10, ...options.sandbox } },
    app: app ? 'built' : 'none',
    config: sandbox =>
      typeof config === 'function' ? config(sandbox) : config,
  }).catch(async error => {
    await removeState();
    throw error;
  });

  return {
    ...portal,
    sandbox: portal.sandbox!,
    stateDir,
    ...(await connectAsGuest(portal.url)),
    readLog: () => readFile(portal.logFile, 'utf8'),
    stop: () => portal.stop().finally(removeState),
  };
}
