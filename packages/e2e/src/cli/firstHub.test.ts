import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fromRoot, launchPortal } from 'hosted-clusters-launcher';
import { freePort, startSandbox } from 'hosted-clusters-sandbox';
import { parse } from 'yaml';
import { ManualPage } from '../__testUtils__/ManualPage';
import { shell } from '../__testUtils__/shell';
import { PORTAL_TIMEOUT } from '../__testUtils__/startPortal';

const page = new ManualPage('first-hub.md');
const folder = fs.mkdtempSync(join(tmpdir(), 'first-hub-'));
const read = name => fs.readFileSync(join(folder, name), 'utf8');

jest.setTimeout(PORTAL_TIMEOUT);

let sandbox;
let portal;

const asReader = (lines, env = {}) =>
  shell(lines, folder, {
    HOME: folder,
    KUBECONFIG: sandbox.kubeconfigPath,
    ...env,
  });
const follow = (heading, env?) => asReader(page.block(heading, 'sh'), env);

beforeAll(async () => {
  sandbox = await startSandbox({
    crds: 'own',
    guests: 'light',
    speed: 100,
    access: 'view',
  });
  fs.symlinkSync(fromRoot('deploy'), join(folder, 'deploy'));
  fs.mkdirSync(join(folder, 'scripts'));
  for (const script of ['scripts/cli', 'scripts/env']) {
    fs.writeFileSync(
      join(folder, script),
      `#!/bin/sh\nexec '${fromRoot(script)}' "$@"\n`,
      { mode: 0o755 },
    );
  }
  fs.writeFileSync(
    join(folder, 'pull-secret.json'),
    JSON.stringify({
      auths: { 'quay.io': { auth: btoa('reader:not-a-real-password') } },
    }),
  );
  await asReader(
    'kubectl delete secret shared-pull-secret --namespace clusters',
  );
});

afterAll(async () => {
  await portal?.stop();
  await sandbox?.stop();
  fs.rmSync(folder, { recursive: true });
});

// These follow the page from top to bottom, so their order matters.
describe('the tutorial for a first hub', () => {
  it("leads to a kubeconfig that lacks the administrator's credential", async () => {
    expect(await follow('Check the hub')).toContain('✓ HyperShift');
    await follow('Give the portal an account');
    await asReader(
      'kubectl apply --namespace agents --filename deploy/manage-agents.yaml',
    );
    await follow('Write its kubeconfig');
    expect(read('portal-kubeconfig.local.yaml')).not.toContain(
      sandbox.hub.token,
    );
  });

  it('leads to a config that the backend loads unchanged, and reaches the hub with', async () => {
    await follow('Add the pull secret');
    await follow('Write the config');
    portal = await launchPortal({
      port: await freePort(),
      stateDir: join(folder, 'state'),
      hub: { config: parse(read('hub.local.yaml')).hostedClusters.hubs[0] },
      configFiles: [join(folder, 'hub.local.yaml')],
      app: 'none',
    });
    expect(portal.unsyncedHubs).toEqual([]);
  });

  it('leads to a running cluster, and to its removal', async () => {
    const output = await asReader(
      page.block('Create a cluster', 'sh') + page.block('Delete it', 'sh'),
      { BACKSTAGE_URL: portal.url, PROFILE: 'metal' },
    );
    expect(output).toMatch(/^first .*running.*first is deleted/s);
    expect(parse(read('first.local.yaml')).clusters).toHaveLength(1);
  });
});
