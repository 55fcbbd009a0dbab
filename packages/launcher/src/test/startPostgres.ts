import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chown, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort, waitFor } from 'hosted-clusters-sandbox';
import { fromRoot } from '../fromRoot';
import { spawnGroup } from '../process/spawnGroup';

/** PostgreSQL refuses to run as root. */
function unprivilegedUser(): { uid: number; gid: number } | undefined {
  const id = (flag: string): number =>
    Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return process.getuid?.() === 0
    ? { uid: id('-u'), gid: id('-g') }
    : undefined;
}

/** Starts a throw-away PostgreSQL on loopback. */
export async function startPostgres(): Promise<{
  url: string;
  stop(): Promise<void>;
}> {
  const program = (name: string): Promise<string> =>
    realpath(fromRoot('.toolchain/bin', name));
  const cwd = await mkdtemp(join(tmpdir(), 'hosted-clusters-postgres-'));
  const removeFolder = (): Promise<void> =>
    rm(cwd, { recursive: true, force: true });
  const options = {
    cwd,
    user: unprivilegedUser(),
    logFile: join(cwd, 'log'),
    env: { LC_ALL: 'C' },
  };
  const password = randomBytes(16).toString('hex');
  await writeFile(join(cwd, 'password'), password, { mode: 0o644 });
  if (options.user) {
    await chown(cwd, options.user.uid, options.user.gid);
  }

  const initdb = spawnGroup(
    [
      await program('initdb'),
      '--pgdata=data',
      '--username=postgres',
      '--pwfile=password',
      '--auth=scram-sha-256',
      '--encoding=UTF8',
      '--no-sync',
    ],
    options,
  );
  if ((await initdb.exited) !== 0) {
    const failure = new Error(
      `PostgreSQL could not be set up${options.user ? ' as the user nobody' : ''}:\n${initdb.tail(5)}`,
    );
    await removeFolder();
    throw failure;
  }

  const port = await freePort();
  const settings = [
    `port=${port}`,
    'listen_addresses=127.0.0.1',
    'unix_socket_directories=',
    'fsync=off',
    'max_connections=300',
  ];
  const server = spawnGroup(
    [
      await program('postgres'),
      '-D',
      'data',
      ...settings.flatMap(setting => ['-c', setting]),
    ],
    options,
  );
  const stop = (): Promise<void> => server.stop().then(removeFolder);
  try {
    await waitFor(() => server.tail().includes('ready to accept connections'), {
      signal: server.ended,
    });
  } catch {
    const failure = new Error(`PostgreSQL did not start:\n${server.tail(5)}`);
    await stop();
    throw failure;
  }
  return {
    url: `postgresql://postgres:${password}@127.0.0.1:${port}/postgres`,
    stop,
  };
}
