import {
  applyDeployFile,
  freePort,
  hubCrds,
  hubObjects,
  installCrds,
  startApiServer,
  waitFor,
} from 'hosted-clusters-sandbox';
import { load } from 'js-yaml';
import fs from 'node:fs';
import path from 'node:path';
import { yaml } from '../__testUtils__/objects';
import { runScript } from '../__testUtils__/runScript';
import { scratch } from '../__testUtils__/scratch';

const folderOf = scratch();
const logs = folderOf({
  'policy.yaml': yaml({
    apiVersion: 'audit.k8s.io/v1',
    kind: 'Policy',
    rules: [{ level: 'Metadata' }],
  }),
});
let hub;

function kubeconfigOf(user, cluster = {}, files = {}) {
  const config = {
    clusters: [
      {
        name: 'hub',
        cluster: {
          server: hub.url,
          'certificate-authority-data': hub.caData,
          ...cluster,
        },
      },
    ],
    users: [{ name: 'me', user }],
    contexts: [{ name: 'main', context: { cluster: 'hub', user: 'me' } }],
  };
  return path.join(folderOf({ config: yaml(config), ...files }), 'config');
}

const checkHub = (kubeconfig, ...more) =>
  runScript(['check-hub', '--kubeconfig', kubeconfig, ...more]);

async function tokenOf(account) {
  const { status } = await hub.admin.request(
    'POST',
    `/api/v1/namespaces/hosted-clusters/serviceaccounts/${account}/token`,
    { body: { spec: {} } },
  );
  return status.token;
}

async function report(kubeconfig) {
  const { code, json } = await checkHub(kubeconfig, '--json');
  const { checks, config } = json();
  return {
    code,
    config: load(config).hostedClusters,
    titled: title => checks.filter(check => check.title === title),
    checks,
  };
}

beforeAll(async () => {
  hub = await startApiServer({
    flags: [
      `--audit-policy-file=${logs}/policy.yaml`,
      `--audit-log-path=${logs}/audit.log`,
    ],
  });
});
afterAll(() => hub?.stop());

describe('check-hub on plain Kubernetes', () => {
  it('says that HyperShift is missing, and how to get it', async () => {
    const { code, titled } = await report(hub.kubeconfigPath);
    expect(code).toBe(1);
    expect(titled('HyperShift')).toMatchObject([
      { result: 'error', fix: expect.stringContaining('hypershift install') },
    ]);
  });

  it.each([
    [
      'a wrong token',
      3,
      'Sign in again',
      async () => kubeconfigOf({ token: 'hunter2' }),
    ],
    ['no credential', 3, 'Sign in', async () => kubeconfigOf({})],
    [
      'a closed port',
      4,
      'ECONNREFUSED',
      async () =>
        kubeconfigOf(
          { token: 'hunter2' },
          { server: `https://127.0.0.1:${await freePort()}` },
        ),
    ],
    [
      'an untrusted certificate',
      4,
      'certificate authority',
      async () =>
        kubeconfigOf(
          { token: 'hunter2' },
          { 'certificate-authority-data': undefined },
        ),
    ],
    [
      'a broken file',
      2,
      'config:2: not a valid kubeconfig',
      async () =>
        path.join(folderOf({ config: 'token: hunter2\n  a: b\n' }), 'config'),
    ],
  ])(
    'answers %s with exit code %i, and shows no secret',
    async (_, code, text, file) => {
      const result = await checkHub(await file());
      expect(result).toMatchObject({
        code,
        stdout: '',
        stderr: expect.stringContaining(text),
      });
      expect(result.stderr).not.toContain('hunter2');
    },
  );
});

describe('check-hub on a hub', () => {
  beforeAll(async () => {
    await installCrds(hub.admin, hubCrds());
    for (const object of hubObjects()) {
      await hub.admin.apply(object);
    }
    await applyDeployFile(hub.admin, 'view.yaml');
    await hub.admin.create({
      apiVersion: 'v1',
      kind: 'ServiceAccount',
      metadata: { name: 'nobody', namespace: 'hosted-clusters' },
    });
  });

  it("shows an administrator the hub's facts, then a config without the credential", async () => {
    const { code, stdout, stderr } = await checkHub(hub.kubeconfigPath);
    expect([code, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(
      /✓ HyperShift.*✓ Releases.*4\.20.*✓ Storage.*standard.*\nhostedClusters:\n/s,
    );
    expect(stdout).not.toContain('viewOnly');
    expect(stdout).not.toContain(hub.token);
  });

  it('tells a user with no rights what is missing, and passes nothing unseen', async () => {
    const { code, checks, titled } = await report(
      kubeconfigOf({ token: await tokenOf('nobody') }),
    );
    expect(code).toBe(1);
    expect(titled('Rights')[0]).toMatchObject({
      result: 'error',
      message: expect.stringContaining(
        'hostedclusters.hypershift.openshift.io',
      ),
      command: expect.stringContaining('deploy/view.yaml'),
    });
    expect(
      checks.filter(({ result }) => result === 'ok').map(({ title }) => title),
    ).toEqual(['Optional APIs']);
  });

  it("checks everything with view.yaml's rights, and its fixes lead to a hub that may be managed", async () => {
    const kubeconfig = kubeconfigOf(
      { tokenFile: 'token' },
      {},
      { token: `${await tokenOf('backstage')}\n` },
    );
    const before = await report(kubeconfig);
    expect(before.code).toBe(0);
    expect(JSON.stringify(before.checks)).not.toContain('Not checked');
    expect(before.config.hubs).toMatchObject([
      { kubeconfig, context: 'main', viewOnly: true },
    ]);

    for (const { command } of before.titled('Rights').slice(1)) {
      const [, namespace, file] =
        /(?:--namespace (\S+) )?--filename deploy\/(\S+)/.exec(command);
      await applyDeployFile(hub.admin, file, namespace);
    }
    await waitFor(async () => {
      const after = await report(kubeconfig);
      expect(after.titled('Rights').map(({ result }) => result)).toEqual([
        'ok',
        'ok',
        'ok',
      ]);
      expect(after.config.hubs[0].viewOnly).toBeUndefined();
    });
  });

  it("writes nothing and reads no Secret, by the hub's audit log", async () => {
    await checkHub(kubeconfigOf({ token: await tokenOf('backstage') }));
    const events = fs
      .readFileSync(path.join(logs, 'audit.log'), 'utf8')
      .split('\n')
      .slice(0, -1)
      .map(line => JSON.parse(line))
      .filter(({ user }) => user.username?.endsWith(':backstage'));
    const unusual = events
      .map(({ verb, objectRef }) => `${verb} ${objectRef?.resource}`)
      .filter(call => !/^(get|list) (?!secrets)/.test(call));
    expect([...new Set(unusual)]).toEqual(['create selfsubjectaccessreviews']);
  });
});
