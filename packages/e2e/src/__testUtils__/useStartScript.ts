import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fromRoot } from 'hosted-clusters-launcher';
import { freePort, KubeClient, waitFor } from 'hosted-clusters-sandbox';
import { parse } from 'yaml';
import { connectAsGuest } from './connectAsGuest';
import { PORTAL_TIMEOUT } from './startPortal';

/** `scripts/start` as a user runs it, on a free port and a new folder. It is ready before the first test. */
export function useStartScript() {
  const stateDir = fs.mkdtempSync(join(tmpdir(), 'hosted-clusters-start-'));
  const script = { stdout: '', stderr: '' };
  jest.setTimeout(PORTAL_TIMEOUT);

  beforeAll(async () => {
    const port = await freePort();
    const url = `http://localhost:${port}`;
    const args = [`--port=${port}`, `--state-dir=${stateDir}`];
    const child = spawn(fromRoot('scripts/start'), args);
    const exited = once(child, 'exit').then(([code]) => code);
    child.stdout.on('data', text => (script.stdout += text));
    child.stderr.on('data', text => (script.stderr += text));
    Object.assign(script, { child, exited, args, appUrl: url });

    await waitFor(() => script.stdout !== '' || child.exitCode !== null, {
      timeoutMs: PORTAL_TIMEOUT,
    });
    if (child.exitCode !== null) {
      throw new Error(script.stderr);
    }
    const { clusters, users } = parse(
      fs.readFileSync(join(stateDir, 'hub.kubeconfig'), 'utf8'),
    );
    const admin = new KubeClient({
      url: clusters[0].cluster.server,
      caData: clusters[0].cluster['certificate-authority-data'],
      token: users[0].user.token,
    });
    Object.assign(script, { admin }, await connectAsGuest(url));
  });

  afterAll(async () => {
    script.child?.kill();
    await script.exited;
    fs.rmSync(stateDir, { recursive: true, maxRetries: 3 });
  });
  return script;
}
