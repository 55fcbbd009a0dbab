import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { freePort, waitFor } from 'hosted-clusters-sandbox';

/** Runs `serveBackend` in a process of its own, as the Kubernetes plugin uses an `import()` that Jest refuses. */
export async function spawnBackend({ data, ...options }) {
  const port = await freePort();
  const baseUrl = `http://127.0.0.1:${port}`;
  const backend = {
    baseUrl,
    listen: { host: '127.0.0.1', port },
    database: { client: 'better-sqlite3', connection: ':memory:' },
  };
  const child = spawn(
    process.execPath,
    [
      '--require',
      require.resolve('@backstage/cli/config/nodeTransform.cjs'),
      require.resolve('./serveBackend'),
    ],
    {
      stdio: ['pipe', 'inherit', 'inherit'],
      env: {
        ...process.env,
        BACKEND_OPTIONS: JSON.stringify({
          ...options,
          data: { ...data, backend },
        }),
      },
    },
  );
  const exited = once(child, 'exit');
  const ended = new AbortController();
  child.on('exit', () => ended.abort());
  await waitFor(
    async () => (await fetch(`${baseUrl}/.backstage/health/v1/readiness`)).ok,
    { what: 'the backend', timeoutMs: 180_000, signal: ended.signal },
  );
  return {
    baseUrl,
    async stop() {
      child.stdin.end();
      await exited;
    },
  };
}
