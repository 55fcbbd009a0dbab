import fs from 'node:fs';
import { join } from 'node:path';
import { signIn, spawnGroup } from 'hosted-clusters-launcher';
import { freePort, waitFor, type Sandbox } from 'hosted-clusters-sandbox';
import { shell } from '../../__testUtils__/shell';
import type { Way } from './ways';
import { writeFiles } from './writeFiles';

const ORGANIZATION = `
apiVersion: backstage.io/v1alpha1
kind: Group
metadata: { name: team-a }
spec: { type: team, children: [] }
---
apiVersion: backstage.io/v1alpha1
kind: User
metadata: { name: guest }
spec: { memberOf: [team-a] }
`;

/** What any Backstage has of its own: addresses, a database, sign-in and a group. */
function ownConfig(folder: string, way: Way, port: number): object {
  const baseUrl = `http://127.0.0.1:${port}`;
  return {
    app: { baseUrl },
    backend: {
      baseUrl,
      listen: { host: '127.0.0.1', port },
      csp: { 'upgrade-insecure-requests': false },
      database: { client: 'better-sqlite3', connection: ':memory:' },
    },
    auth: {
      providers: {
        guest: {
          dangerouslyAllowOutsideDevelopment: true,
          userEntityRef: 'user:default/guest',
          ownershipEntityRefs: ['user:default/guest', 'group:default/team-a'],
        },
      },
    },
    catalog: {
      locations: [
        {
          type: 'file',
          target: join(folder, 'org.yaml'),
          rules: [{ allow: ['Group', 'User'] }],
        },
      ],
    },
    permission: { enabled: !way.bare },
    kubernetes: way.kubernetes && {
      serviceLocatorMethod: { type: 'multiTenant' },
      clusterLocatorMethods: [],
    },
  };
}

export type Backstage = Awaited<ReturnType<typeof startBackstage>>;

/** Builds and runs an installed Backstage in production mode, with the sandbox as its hub. */
export async function startBackstage(
  folder: string,
  way: Way,
  sandbox: Sandbox,
) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  writeFiles(folder, {
    'org.yaml': ORGANIZATION,
    'app-config.local.yaml': ownConfig(folder, way, port),
  });
  const [hub] = sandbox.config.hubs;
  const env = {
    NODE_ENV: 'production',
    HUB_URL: hub.url,
    HUB_TOKEN: hub.token,
    HUB_CA_DATA: hub.caData,
    ...(way.from === 'dynamic' && {
      NODE_PATH: join(folder, 'node_modules'),
    }),
  };
  if (way.app) {
    await shell(
      'yarn tsc && cd packages/app && yarn run --top-level backstage-cli package build',
      folder,
      env,
    );
  }

  const logFile = join(folder, 'backend.log');
  fs.rmSync(logFile, { force: true });
  const backend = spawnGroup([process.execPath, 'src/index.ts'], {
    cwd: join(folder, 'packages/backend'),
    env,
    logFile,
  });
  // A backend that fails to start keeps running.
  const failed = () => backend.tail(200).includes('BackendStartupError');
  let token: string;
  try {
    await waitFor(
      async () =>
        failed() || (await fetch(`${url}/.backstage/health/v1/readiness`)).ok,
      { signal: backend.ended, timeoutMs: 300_000, intervalMs: 250 },
    );
    token = await signIn(url);
  } catch (error) {
    await backend.stop();
    throw new Error(`The backend did not start: ${error}\n${backend.tail(30)}`);
  }
  return {
    url,
    appUrl: url,
    token,
    stop: () => backend.stop(),
    /** The entries of its log. */
    log: () =>
      fs
        .readFileSync(logFile, 'utf8')
        .split('\n')
        .filter(line => line.startsWith('{'))
        .map(line => JSON.parse(line)),
    request: (path: string, body?: object) =>
      fetch(url + path, {
        method: body ? 'POST' : 'GET',
        headers: {
          authorization: `Bearer ${token}`,
          'content-type': 'application/json',
        },
        body: body && JSON.stringify(body),
      }),
  };
}
