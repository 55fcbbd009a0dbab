import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { fromRoot } from 'hosted-clusters-launcher';
import { waitFor } from 'hosted-clusters-sandbox';
import { parse } from 'yaml';
import { openBrowser } from './__testUtils__/openBrowser';
import { followTask, runTemplate } from './__testUtils__/runTemplate';
import { usePortal } from './__testUtils__/usePortal';
import { seriousViolations } from './pages/__testUtils__/seriousViolations';

const TEMPLATE = 'deploy-to-new-hosted-cluster';
const PIPELINE = 'the-token-of-team-b';
const [dev] = parse(
  fs.readFileSync(fromRoot('packages/sandbox/demo/profiles.yaml'), 'utf8'),
);
const READY_MADE = {
  'sandbox.hosted-clusters/ready-made': '2020-01-01T00:00:00Z',
};

const portal = usePortal({
  sandbox: { guests: 'real', crds: 'own', speed: 200 },
  config: {
    backend: {
      auth: {
        externalAccess: [
          { type: 'static', options: { token: PIPELINE, subject: 'team-b' } },
        ],
      },
    },
    hostedClusters: {
      services: [{ subject: 'team-b', owners: ['group:default/team-b'] }],
      profiles: [
        dev,
        {
          ...dev,
          name: 'light',
          patch: { hostedCluster: { metadata: { annotations: READY_MADE } } },
        },
      ],
    },
  },
});

let browser;
let page;
let env;

/** With no terminal and no input, so a prompt would fail. */
const run = (command, args, more = {}) =>
  new Promise(resolve =>
    execFile(
      command,
      args,
      { env: { ...env, ...more } },
      (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr }),
    ).stdin.end(),
  );

async function cli(line, more?) {
  const result = await run(fromRoot('scripts/cli'), line.split(' '), more);
  expect(result).toMatchObject({ code: 0 });
  return result.stdout;
}

function kubectl(line, more?) {
  // With no context, kubectl would call localhost:8080.
  const { KUBECONFIG } = { ...env, ...more };
  expect(fs.readFileSync(KUBECONFIG, 'utf8')).toContain('current-context');
  return run('kubectl', line.split(' '), more);
}

const succeeded = text => ({
  code: 0,
  stdout: expect.stringContaining(text),
  stderr: '',
});

/** The paths of the CLI's own files that have such a name. */
const kept = name =>
  fs.globSync(join(env.XDG_CONFIG_HOME, 'hosted-clusters', '*', name));
const readJson = file => JSON.parse(fs.readFileSync(file, 'utf8'));

beforeAll(async () => {
  const home = fs.mkdtempSync(join(portal.stateDir, 'home-'));
  env = {
    ...process.env,
    BACKSTAGE_URL: '',
    BACKSTAGE_TOKEN: '',
    HTTPS_PROXY: '',
    https_proxy: '',
    XDG_CONFIG_HOME: home,
    KUBECONFIG: join(home, 'kubeconfig'),
    KUBECACHEDIR: join(home, 'cache'),
  };
  browser = await openBrowser();
  ({ page } = await browser.signIn(portal));
});
afterAll(() => browser?.close());

// These follow one developer through a day, so their order matters.
it('signs in from a terminal, through the browser', async () => {
  const login = spawn(
    fromRoot('scripts/cli'),
    ['login', portal.url, '--no-browser'],
    { env },
  );
  const exited = once(login, 'close');
  let said = '';
  login.stderr.on('data', text => (said += text));
  try {
    const address = /^(http\S+)\n/m;
    await waitFor(() => expect(said).toMatch(address));
    await page.goto(address.exec(said)[1]);
    await page.getByRole('button', { name: 'Authorize' }).click();
    expect(await exited).toEqual([0, null]);
  } finally {
    login.kill();
  }
  expect(said).toContain('as user:default/guest');
});

it('runs kubectl across the expiry of its token and of the sign-in, with no prompt', async () => {
  await cli('create brief --owner team-a --profile light --wait');
  await cli('use brief');
  expect(await kubectl('get nodes')).toMatchObject(succeeded('brief'));

  // kube-apiserver issues no token for less than ten minutes. A light guest can, and refuses it when it has expired.
  // Only this token is short, since on a slow machine the next could expire while kubectl uses it.
  const { uid } = await portal.api.getCluster('brief');
  const guest = portal.sandbox.light.clusters.get(uid);
  guest.maxTokenSeconds = 2;
  await cli('use brief');
  guest.maxTokenSeconds = Infinity;
  const [{ token }] = kept('token-*').map(readJson);
  await waitFor(async () =>
    expect((await kubectl(`get nodes --token ${token}`)).stderr).toContain(
      'You must be logged in',
    ),
  );
  const [signInFile] = kept('sign-in.json');
  const signIn = readJson(signInFile);
  fs.writeFileSync(
    signInFile,
    JSON.stringify({ ...signIn, expiresAt: new Date() }),
  );

  expect(await kubectl('get nodes')).toMatchObject(succeeded('brief'));
  expect(readJson(signInFile).refreshToken).not.toBe(signIn.refreshToken);
});

it('makes no cluster for manifests that cannot be fetched', async () => {
  const task = await runTemplate(portal, TEMPLATE, {
    name: 'never',
    owner: 'team-a',
    profile: 'dev',
    manifestsUrl: `${portal.url}/manifests`,
  });
  expect(task).toMatchObject({
    status: 'failed',
    log: expect.stringContaining('/manifests'),
  });
  await expect(portal.api.getCluster('never')).rejects.toThrow('no cluster');
});

it('makes a cluster with an application from the template, and connects as its tab says', async () => {
  await page.goto(`/create/templates/default/${TEMPLATE}`);
  await page.getByRole('textbox', { name: 'Name' }).fill('shop');
  await page.getByRole('radio', { name: /^dev/, checked: true }).waitFor();
  await page.getByText(/^Quota left/).waitFor();
  await page.getByRole('button', { name: 'Next' }).click();
  await page.getByRole('textbox', { name: 'Port' }).fill('3000');
  await page.getByRole('button', { name: 'Review' }).click();
  await page.getByRole('button', { name: 'Create', exact: true }).click();
  await page.waitForURL(/tasks/);
  const task = await followTask(portal, page.url().split('/').at(-1));
  expect(task).toMatchObject({
    status: 'completed',
    log: expect.stringContaining('Deployment default/app is rolled out'),
    output: { text: [{ content: 'Applied 2 objects to shop.' }] },
  });

  await page.goto(task.output.links[0].url);
  await page.getByRole('button', { name: 'Connect' }).click();
  const commands = page.getByRole('dialog').locator('code');
  await commands.nth(1).waitFor();
  expect(await commands.allTextContents()).toEqual([
    `hosted-clusters login ${portal.url}`,
    'hosted-clusters use shop',
  ]);
  await page.keyboard.press('Escape');

  await cli('use shop');
  expect(await kubectl('get deployment app --output yaml')).toMatchObject(
    succeeded('containerPort: 3000'),
  );
});

it('shares it on the tab with a team that can only look, until that is withdrawn', async () => {
  const teamB = {
    BACKSTAGE_URL: portal.url,
    BACKSTAGE_TOKEN: PIPELINE,
    KUBECONFIG: `${env.KUBECONFIG}-b`,
  };
  const dialog = page.getByRole('dialog');
  await page.getByRole('button', { name: 'Share' }).click();
  await dialog.getByRole('button', { name: 'team-b' }).click();
  await dialog.getByRole('button', { name: '8h' }).click();
  expect(await seriousViolations(page)).toEqual([]);
  await dialog.getByRole('button', { name: 'Share' }).click();
  await page.getByText('Group · view until').waitFor();

  await cli('use shop', teamB);
  await waitFor(async () =>
    expect(await kubectl('get services', teamB)).toMatchObject(
      succeeded('app'),
    ),
  );
  expect((await kubectl('get secrets', teamB)).stderr).toContain('Forbidden');

  await page.getByRole('button', { name: 'Withdraw the grant' }).click();
  await dialog.getByRole('button', { name: 'Withdraw' }).click();
  await page.getByText('The grant to team-b is withdrawn.').waitFor();
  await waitFor(async () =>
    expect((await kubectl('get services', teamB)).code).toBe(1),
  );
});

it('shares it from the terminal too', async () => {
  expect(await cli('share shop admin --role cluster-admin')).toMatch(
    /^user:default\/admin +cluster-admin +no end/m,
  );
  expect(await cli('unshare shop admin')).toBe('');
});

it('gets a new token after a revocation, and none after a logout', async () => {
  const tokens = () => kept('token-*').map(file => readJson(file).token);
  const before = tokens();
  await portal.api.revokeKubeconfigs('shop');
  // An API server remembers for ten seconds that a token was good.
  await waitFor(
    async () => {
      expect(await kubectl('get services')).toMatchObject(succeeded('app'));
      expect(tokens()).not.toEqual(before);
    },
    { intervalMs: 1_000 },
  );

  await cli('logout');
  expect((await kubectl('get services')).stderr).toContain(
    `hosted-clusters login ${portal.url}`,
  );
});
