import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Entity } from '@backstage/catalog-model';
import { HostedClustersClient } from 'backstage-plugin-hosted-clusters-common';
import { launchPortal, signIn, type Portal } from 'hosted-clusters-launcher';
import {
  freePort,
  type Sandbox,
  type SandboxOptions,
} from 'hosted-clusters-sandbox';

export interface TestPortalOptions {
  /** By default there are no ready-made clusters, guests are light, and an install takes about 2 s. */
  sandbox?: SandboxOptions;
  /** False serves the API alone, and needs no build of the app. */
  app?: boolean;
  /** Applies over the demo's config. */
  config?: object | ((sandbox: Sandbox) => object | Promise<object>);
}

export interface TestPortal extends Portal {
  sandbox: Sandbox;
  /** Holds the database and the logs. It is removed by `stop`. */
  stateDir: string;
  /** The guest user's token. */
  token: string;
  /** The plugin's routes, as the guest user. */
  api: HostedClustersClient;
  /** Any route of the portal, as the guest user; with a body, a POST by default. */
  request(path: string, body?: object, method?: string): Promise<Response>;
  /** A cluster's catalog entity, if it has one. */
  entity(id: string): Promise<Entity | undefined>;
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

  const token = await signIn(portal.url);
  const authorization = `Bearer ${token}`;
  const request = (
    path: string,
    body?: object,
    method = body ? 'POST' : 'GET',
  ): Promise<Response> =>
    fetch(`${portal.url}${path}`, {
      method,
      headers: { authorization, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });

  return {
    ...portal,
    sandbox: portal.sandbox!,
    stateDir,
    token,
    request,
    api: new HostedClustersClient({
      discoveryApi: {
        getBaseUrl: async plugin => `${portal.url}/api/${plugin}`,
      },
      fetchApi: {
        fetch: (url, init) =>
          fetch(url, { ...init, headers: { authorization, ...init?.headers } }),
      },
    }),
    async entity(id) {
      const response = await request(
        `/api/catalog/entities/by-name/resource/default/${id}`,
      );
      if (!response.ok && response.status !== 404) {
        throw new Error(`The catalog answered ${response.status}`);
      }
      return response.ok ? response.json() : undefined;
    },
    readLog: () => readFile(portal.logFile, 'utf8'),
    stop: () => portal.stop().finally(removeState),
  };
}
