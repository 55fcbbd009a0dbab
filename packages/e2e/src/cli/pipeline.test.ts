import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { fromRoot } from 'hosted-clusters-launcher';
import { breakCluster, healCluster, waitFor } from 'hosted-clusters-sandbox';
import { parse } from 'yaml';
import { ManualPage } from '../__testUtils__/ManualPage';
import { shell } from '../__testUtils__/shell';
import { usePortal } from '../__testUtils__/usePortal';
import {
  runAction,
  runTask,
  writeCliPackage,
} from './__testUtils__/pipelineSteps';

const TOKEN = 'the-token-of-the-pipeline';
const OTHER_TOKEN = 'the-token-of-another-repository';
const REQUEST = ['--owner', 'team-a', '--profile', 'dev'];
const page = new ManualPage('cli.md');

const config = parse(
  page
    .block('One cluster per pull request', 'yaml')
    .replace(/\$\{\w+\}/, TOKEN),
);
config.backend.auth.externalAccess.push({
  type: 'static',
  options: { token: OTHER_TOKEN, subject: 'other' },
});
config.hostedClusters.services.push({
  subject: 'other',
  owners: ['group:default/team-a'],
});

const portal = usePortal({
  app: false,
  sandbox: { guests: 'real', crds: 'own' },
  config,
});

let folder;
let env;

const cli = (args, more = {}) =>
  new Promise(resolve =>
    execFile(
      fromRoot('scripts/cli'),
      args,
      { cwd: folder, env: { ...process.env, ...env, ...more } },
      (error, stdout, stderr) =>
        resolve({
          code: error?.code ?? 0,
          stdout,
          stderr,
          json: () => JSON.parse(stdout),
        }),
    ),
  );
const followDocs = heading =>
  shell(
    `hosted-clusters() { "$CLI" "$@"; }\n${page.block(heading, 'sh')}`,
    folder,
    {
      ...env,
      CLI: fromRoot('scripts/cli'),
      PR_NUMBER: '17',
      KUBECACHEDIR: join(folder, 'cache'),
    },
  );
const failure = (code, text) => ({
  code,
  stdout: '',
  stderr: expect.stringContaining(text),
});
const read = name => fs.readFileSync(join(folder, name), 'utf8');

beforeAll(() => {
  folder = fs.mkdtempSync(join(portal.stateDir, 'job-'));
  env = { BACKSTAGE_URL: portal.url, BACKSTAGE_TOKEN: TOKEN };
});

// These follow one cluster through its life, so their order matters.
describe('one cluster per pull request', () => {
  let first;

  it('is made by the first push, and kubectl reaches it', async () => {
    expect(await followDocs('On every push')).toContain('kube-system');
    first = JSON.parse(read('cluster.json'));
    expect(first).toMatchObject({
      id: 'pr-17',
      phase: 'running',
      owner: 'group:default/team-a',
    });
  });

  it('is found by the next push, whose kubeconfig only its user can read', async () => {
    fs.chmodSync(join(folder, 'kubeconfig'), 0o644);
    expect(await followDocs('On every push')).toContain('kube-system');
    expect(JSON.parse(read('cluster.json')).uid).toBe(first.uid);
    expect(fs.statSync(join(folder, 'kubeconfig')).mode.toString(8)).toBe(
      '100600',
    );
  });

  it('is not taken for the answer to another request', async () => {
    expect(
      await cli(['create', 'pr-17', ...REQUEST, '--workers', '1']),
    ).toMatchObject(failure(3, 'taken'));
    expect(
      await cli([
        'create',
        'pr-17',
        ...REQUEST,
        '--lifetime',
        '1d',
        '--workers',
        'many',
      ]),
    ).toMatchObject(failure(3, 'taken'));
  });

  it('is muted', async () => {
    const notifications = await portal.request(
      '/api/notifications/notifications',
    );
    expect((await notifications.json()).notifications).toEqual([]);
  });

  it('is listed', async () => {
    expect(
      (await cli(['list', '--owner', 'team-a', '--json']))
        .json()
        .items.map(({ id }) => id),
    ).toEqual(['pr-17']);
    expect((await cli(['list'])).stdout).toMatch(
      /^pr-17 +✓ healthy +running +team-a +4\.20\.8/m,
    );
  });

  it('leaves a file alone that is not its own kubeconfig', async () => {
    const precious =
      'clusters: [{cluster: {server: "https://other.example.com"}}]';
    fs.writeFileSync(join(folder, 'config'), precious);
    expect(await cli(['kubeconfig', 'pr-17', '-o', 'config'])).toMatchObject(
      failure(2, 'left as it is'),
    );
    expect(read('config')).toBe(precious);
  });

  it('shows a fault in its status and exit code, and ends a wait early with it', async () => {
    expect(await cli(['status', 'pr-17'])).toMatchObject({ code: 0 });
    await breakCluster(portal.sandbox.hub.admin, 'pr-17', 'pull-secret');
    await waitFor(async () =>
      expect(await cli(['status', 'pr-17'])).toMatchObject({
        code: 1,
        stdout: expect.stringContaining('pull-secret-invalid'),
      }),
    );
    expect(
      await cli(['create', 'pr-17', ...REQUEST, '--lifetime', '24h', '--wait']),
    ).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('will not come up by itself'),
    });
  });

  it('gives a support bundle from which diagnose finds what the portal found', async () => {
    await waitFor(async () => {
      const { path } = (
        await cli(['support-bundle', 'pr-17', '--json'])
      ).json();
      const offline = await cli(['diagnose', '--management', path, '--json']);
      const { status, findings } = await portal.api.getHealth('pr-17');
      expect(offline.code).toBe(1);
      expect(offline.json()).toMatchObject({ status, findings });
    });
    await healCluster(portal.sandbox.hub.admin, 'pr-17');
  });

  it('is spared by a deletion meant for an earlier namesake', async () => {
    expect(
      (await cli(['delete', 'pr-17', '--uid', 'another', '--json'])).json(),
    ).toEqual({ id: 'pr-17', state: 'absent' });
    expect((await portal.api.getCluster('pr-17')).phase).not.toBe('deleting');
  });

  it('goes when the pull request closes, and closing twice does no harm', async () => {
    expect(await followDocs('When the pull request closes')).toContain(
      'pr-17 is deleted',
    );
    await expect(portal.api.getCluster('pr-17')).rejects.toMatchObject({
      status: 404,
    });
    expect(await followDocs('When the pull request closes')).toContain(
      'There is no cluster pr-17',
    );
  });
});

describe('the GitHub Action and the Tekton Task', () => {
  const HOUR = 3_600_000;
  let inputs;
  const reaches = kubeconfig =>
    shell('kubectl get namespaces', folder, {
      KUBECONFIG: kubeconfig,
      KUBECACHEDIR: join(folder, 'cache'),
    });

  beforeAll(() => {
    fs.writeFileSync(join(folder, 'small cluster.yaml'), 'workers: 1\n');
    // What a kept workspace holds of a cluster that has gone.
    fs.writeFileSync(
      join(folder, 'shop-pr-18.kubeconfig'),
      'clusters: [{cluster: {server: "https://earlier.example.com"}}]',
    );
    inputs = {
      cli: writeCliPackage(folder),
      url: portal.url,
      token: TOKEN,
      name: 'Shop-PR-18',
      owner: 'team-a',
      profile: 'dev',
      file: 'small cluster.yaml',
      state: 'present',
    };
  });

  // They send the same request, so one cluster does for both.
  it('make a cluster on the first push', async () => {
    expect(await reaches(await runAction(folder, inputs))).toContain(
      'kube-system',
    );
    expect(await portal.api.getCluster('shop-pr-18')).toMatchObject({
      workers: 1,
    });
  });

  describe.each([
    ['Action', runAction],
    ['Task', runTask],
  ])('the %s', (_, run) => {
    it('wakes the cluster and extends its lifetime on a later push', async () => {
      const before = await portal.api.updateCluster('shop-pr-18', {
        lifetime: '2h',
        sleeping: true,
      });

      expect(await reaches(await run(folder, inputs))).toContain('kube-system');

      const after = await portal.api.getCluster('shop-pr-18');
      expect(after).toMatchObject({ uid: before.uid, sleeping: false });
      expect(
        Date.parse(after.expiresAt) - Date.parse(before.expiresAt),
      ).toBeGreaterThan(21 * HOUR);
    });

    it('leaves a longer lifetime as it is, and takes an empty timeout for the default', async () => {
      const { expiresAt } = await portal.api.updateCluster('shop-pr-18', {
        lifetime: '3d',
      });
      await run(folder, { ...inputs, timeout: '' });
      expect(await portal.api.getCluster('shop-pr-18')).toMatchObject({
        expiresAt,
      });
    });

    it('makes nothing when it refuses its timeout', async () => {
      await expect(
        run(folder, { ...inputs, name: 'never', timeout: '45' }),
      ).rejects.toThrow('--timeout: This needs a unit');
      await expect(portal.api.getCluster('never')).rejects.toMatchObject({
        status: 404,
      });
    });

    it('fails on a state that it does not know, and on a name that is refused', async () => {
      await expect(run(folder, { ...inputs, state: 'gone' })).rejects.toThrow(
        /\nThe \w+ state must be present or absent/,
      );
      await expect(
        run(folder, { ...inputs, name: 'feature/a b' }),
      ).rejects.toThrow(/\n {2}name: /);
    });
  });

  it('change nothing in a namesake that another request has made', async () => {
    const before = await portal.api.getCluster('shop-pr-18');

    await expect(
      runAction(folder, { ...inputs, lifetime: '3h' }),
    ).rejects.toThrow(/taken/);

    expect(await portal.api.getCluster('shop-pr-18')).toMatchObject({
      expiresAt: before.expiresAt,
    });
  });

  it.each([
    ['Action', runAction],
    ['Task', runTask],
  ])(
    "have the %s spare a namesake that another of the team's repositories has made",
    async (_, run) => {
      await run(folder, { ...inputs, token: OTHER_TOKEN, state: 'absent' });
      expect((await portal.api.getCluster('shop-pr-18')).phase).toBe('running');
    },
  );

  it('delete it when the pull request closes, though the request has changed', async () => {
    fs.writeFileSync(join(folder, 'shop-pr-18.kubeconfig'), '');
    expect(
      await runTask(folder, { ...inputs, lifetime: '3h', state: 'absent' }),
    ).toBe('');
    await expect(portal.api.getCluster('shop-pr-18')).rejects.toMatchObject({
      status: 404,
    });
    expect(fs.existsSync(join(folder, 'shop-pr-18.kubeconfig'))).toBe(false);
  });

  it.each([
    ['Action', runAction],
    ['Task', runTask],
  ])(
    'have the %s close again without harm, with a tarball whose path looks like a repository',
    async (_, run) => {
      await shell('mkdir -p vendor && tar -czf vendor/cli.tgz cli', folder);
      expect(
        await run(folder, {
          ...inputs,
          cli: 'vendor/cli.tgz',
          state: 'absent',
        }),
      ).toBe('');
    },
  );
});

describe('refusals', () => {
  it('list every finding of a bad request, from options and file alike', async () => {
    fs.writeFileSync(
      join(folder, 'request.yaml'),
      'network:\n  clusterCidr: 10.132.0.5/14\n',
    );
    expect(
      await cli([
        'create',
        'bad',
        ...REQUEST,
        '--memory',
        '2048',
        '--file',
        'request.yaml',
      ]),
    ).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(
        /(?=.*\n {2}memory: )(?=.*\n {2}network.clusterCidr: )/s,
      ),
    });
  });

  it('give exit code 3 for a wrong token, a foreign group and an unknown cluster', async () => {
    expect(await cli(['list'], { BACKSTAGE_TOKEN: 'wrong' })).toMatchObject(
      failure(3, 'BACKSTAGE_TOKEN'),
    );
    expect(
      await cli(['create', 'theirs', '--owner', 'team-b', '--profile', 'dev']),
    ).toMatchObject(failure(3, 'team-b'));
    expect(await cli(['status', 'nothing'])).toMatchObject(
      failure(3, 'nothing'),
    );
  });

  it('do not take a wrong address for a cluster that is gone', async () => {
    expect(
      await cli(['delete', 'pr-17'], {
        BACKSTAGE_URL: `${portal.url}/elsewhere`,
      }),
    ).toMatchObject(failure(2, 'BACKSTAGE_URL'));
  });
});
