import { generateKeyPairSync, randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { fromRoot } from 'hosted-clusters-launcher';
import { breakCluster, healCluster, waitFor } from 'hosted-clusters-sandbox';
import { parse } from 'yaml';
import { connectAssistant } from './__testUtils__/connectAssistant';
import { findSecrets } from './__testUtils__/findSecrets';
import { readFromHub } from './__testUtils__/hubObjectsOf';
import { runTemplate } from './__testUtils__/runTemplate';
import { usePortal } from './__testUtils__/usePortal';

const NAME = 'vault';
const CLUSTER = `/api/hosted-clusters/clusters/${NAME}`;
const REQUEST = { name: NAME, owner: 'team-a', profile: 'dev' };

const marker = () => randomBytes(12).toString('hex');
const pullSecretOf = (registry, password) =>
  JSON.stringify({
    auths: { [registry]: { auth: btoa(`robot:${password}`) } },
  });
const privateKey = generateKeyPairSync('ed25519').privateKey.export({
  type: 'pkcs8',
  format: 'pem',
});
const insideOf = pem => pem.split('\n')[1].slice(-40);

/** By name. Those that the hub and the guest make up are added as they appear. */
const secrets = {
  'the shared pull secret': marker(),
  'the pull secret': marker(),
  'the proxy password': marker(),
  'the private key': insideOf(privateKey),
};
const pullSecret = pullSecretOf(
  'registry.example.com',
  secrets['the pull secret'],
);
const proxyUrl = `http://builder:${secrets['the proxy password']}@proxy.example.com:3128`;

const portal = usePortal({
  app: false,
  sandbox: { guests: 'real', crds: 'own', speed: 100 },
  async config({ hub, backendToken }) {
    secrets["the hub's token"] = backendToken.slice(-40);
    await hub.admin.patch(
      await hub.admin.get('v1', 'Secret', 'shared-pull-secret', 'clusters'),
      {
        stringData: {
          '.dockerconfigjson': pullSecretOf(
            'quay.io',
            secrets['the shared pull secret'],
          ),
        },
      },
    );
    const profiles = parse(
      fs.readFileSync(fromRoot('packages/sandbox/demo/profiles.yaml'), 'utf8'),
      { merge: true },
    );
    return {
      backend: { logger: { level: 'debug', overrides: [] } },
      hostedClusters: {
        notifyAfter: '1s',
        profiles: profiles.map(profile => ({
          ...profile,
          access: { revealKubeadminPassword: true },
          argoCd: { namespace: 'clusters' },
        })),
      },
    };
  },
});

/** All that the portal has shown, by where. */
const shown = {};
function keep(place, value) {
  shown[place] = `${shown[place] ?? ''}${JSON.stringify(value)}\n`;
  return value;
}

async function send(path, body?, method?) {
  const response = await portal.request(path, body, method);
  const text = await response.text();
  keep(`the reply of ${path}`, [text, [...response.headers]]);
  return { status: response.status, text };
}

const run = async (verb, values, taskSecrets?) =>
  keep(
    'a task',
    await runTemplate(portal, `${verb}-hosted-cluster`, values, taskSecrets),
  );

const until = (path, text) =>
  waitFor(async () => expect((await send(path)).text).toContain(text));

const readHubSecret = async name =>
  (await portal.sandbox.hub.admin.get('v1', 'Secret', name, 'clusters')).data;

async function lookEverywhere() {
  for (const path of [
    ...['', '/health', '/timeline', '/overview', '/actions'].map(
      view => CLUSTER + view,
    ),
    '/api/hosted-clusters/clusters',
    '/api/hosted-clusters/profiles',
    '/api/catalog/entities',
    '/api/notifications/notifications',
    '/api/scaffolder/v2/tasks',
  ]) {
    expect([path, (await send(path)).status]).toEqual([path, 200]);
  }
  const assistant = await connectAssistant(portal.url, portal.token);
  keep(
    'an MCP reply',
    await assistant.call('get-cluster-health', { id: NAME }),
  );
  await assistant.client.close();
  for (const kind of ['HostedCluster', 'NodePool']) {
    const { annotations, labels } = (
      await readFromHub(portal.sandbox.hub.admin, kind, NAME)
    ).metadata;
    keep('the annotations', [annotations, labels]);
  }
}

afterEach(() => {
  // eslint-disable-next-line jest/no-standalone-expect -- so that the step which leaks is the one that fails
  expect(findSecrets(secrets, shown)).toEqual([]);
});

// These follow one cluster through its life, so their order matters.

it('repeats no secret of a request that it refuses', async () => {
  const mistakes = [
    { pullSecret: pullSecret.slice(0, -2) },
    { pullSecret: pullSecret.replaceAll('"', '”') },
    { pullSecret: { registries: pullSecret } },
    { pullSecrets: pullSecret },
    { sshKey: privateKey },
    { proxy: { trustedCA: privateKey, httpProxy: proxyUrl } },
    { proxy: { httpProxy: proxyUrl.replace('@', '/#@') } },
    { proxy: { httpProxy: proxyUrl.replace('http', 'socks5') } },
    { proxy: { httpProxy: proxyUrl, noProxy: proxyUrl } },
    { proxy: proxyUrl },
    { pullSecret, proxy: { httpProxy: proxyUrl }, workers: 99 },
  ];
  for (const mistake of mistakes) {
    const request = { ...REQUEST, ...mistake };
    expect(
      (await send('/api/hosted-clusters/preflight', request)).text,
    ).toContain('"ok":false');
    expect(await send('/api/hosted-clusters/clusters', request)).toMatchObject({
      status: 400,
    });
  }
  expect(
    await send('/api/hosted-clusters/clusters', {
      ...REQUEST,
      owner: 'team-b',
      pullSecret,
    }),
  ).toMatchObject({ status: 403 });
  expect(
    await run('create', REQUEST, { pullSecret: pullSecret.slice(1) }),
  ).toMatchObject({ status: 'failed' });
});

it('stores no task that has a secret among its parameters', async () => {
  for (const values of [
    { pullSecret },
    { sshKey: privateKey },
    { proxy: { httpProxy: proxyUrl } },
  ]) {
    await expect(run('create', { ...REQUEST, ...values })).rejects.toThrow(
      '400',
    );
  }
});

it('hands the secrets to the hub, and shows none', async () => {
  const request = { ...REQUEST, pullSecret, proxy: { httpProxy: proxyUrl } };
  expect(
    (await send('/api/hosted-clusters/preflight', request)).text,
  ).toContain('"ok":true');
  expect(await send('/api/hosted-clusters/render', request)).toMatchObject({
    status: 200,
  });
  expect(
    await run(
      'create',
      { ...REQUEST, proxy: { httpProxy: 'proxy.example.com:3128' } },
      {
        pullSecret,
        proxyUsername: 'builder',
        proxyPassword: secrets['the proxy password'],
      },
    ),
  ).toMatchObject({ status: 'completed' });
  await until(CLUSTER, '"phase":"running"');

  // This also shows that the search finds what is there.
  const { spec } = await readFromHub(
    portal.sandbox.hub.admin,
    'HostedCluster',
    NAME,
  );
  const hub = JSON.stringify([spec, await readHubSecret(spec.pullSecret.name)]);
  expect(
    findSecrets(secrets, { hub }).map(found => found.split(' in hub')[0]),
  ).toEqual([
    'the shared pull secret',
    'the pull secret',
    'the proxy password',
  ]);

  const { kubeconfig } = await readHubSecret(`${NAME}-admin-kubeconfig`);
  const adminKey = atob(
    parse(atob(kubeconfig)).users[0].user['client-key-data'],
  );
  secrets["the administrator's key"] = insideOf(adminKey);
  secrets["Argo CD's token"] = await waitFor(async () => {
    const [{ data }] = await portal.sandbox.hub.admin.list('v1', 'Secret', {
      labelSelector: 'argocd.argoproj.io/secret-type=cluster',
    });
    return JSON.parse(atob(data.config)).bearerToken.slice(-40);
  });
  await lookEverywhere();
});

it('shows a credential only in the reply that was asked for it', async () => {
  const issued = await portal.api.issueKubeconfig(NAME);
  const revealed = await portal.api.revealKubeadminPassword(NAME);
  expect(
    findSecrets(secrets, { replies: JSON.stringify([issued, revealed]) }),
  ).toEqual([]);

  secrets['the issued token'] = parse(
    issued.kubeconfig,
  ).users[0].user.token.slice(-40);
  secrets['the kubeadmin password'] = revealed.password;
  await send(`${CLUSTER}/kubeconfig`, undefined, 'DELETE');
  await lookEverywhere();
});

it('redacts what a broken cluster says', async () => {
  const { admin } = portal.sandbox.hub;
  await breakCluster(admin, NAME, 'pull-secret');
  await until(`${CLUSTER}/timeline`, 'finding-opened');
  await healCluster(admin, NAME);
  await until(CLUSTER, '"status":"healthy"');

  const guest = (await portal.sandbox.guest(NAME)).admin;
  const operator = await guest.get(
    'config.openshift.io/v1',
    'ClusterOperator',
    'insights',
  );
  const failure = {
    lastTransitionTime: new Date(Date.now() - 3600_000)
      .toISOString()
      .replace(/\.\d+/, ''),
    reason: 'Failed',
    message: `Upload refused through ${proxyUrl} with ${pullSecret} and ${privateKey}`,
  };
  await guest.patchStatus(operator, {
    conditions: [
      { ...failure, type: 'Available', status: 'False' },
      { ...failure, type: 'Degraded', status: 'True' },
    ],
  });
  await until(`${CLUSTER}/health`, 'Upload refused');
  expect((await send(`${CLUSTER}/health`)).text).toContain(
    '@proxy.example.com',
  );
  await until(`${CLUSTER}/timeline`, 'insights');
  await until('/api/notifications/notifications', 'insights');
  await lookEverywhere();
});

it('has left no secret in its log, its audit events or its databases when the cluster has gone', async () => {
  expect(await run('update', { cluster: NAME, workers: 1 })).toMatchObject({
    status: 'completed',
  });
  expect(await run('delete', { cluster: NAME, confirm: NAME })).toMatchObject({
    status: 'completed',
  });
  await until(CLUSTER, 'NotFoundError');
  await send(`${CLUSTER}/timeline`);
  await portal.stopBackend();

  shown['the log'] = await portal.readLog();
  const folder = join(portal.stateDir, 'database');
  // Byte by byte, so that what was deleted and not overwritten counts too.
  for (const file of fs.readdirSync(folder)) {
    shown[file] = fs.readFileSync(join(folder, file), 'latin1');
  }

  for (const event of [
    'cluster-create',
    'cluster-delete',
    'kubeconfig-issue',
    'kubeadmin-password-reveal',
  ]) {
    expect(shown['the log']).toContain(`"eventId":"${event}"`);
  }
  for (const plugin of [
    'hosted-clusters',
    'catalog',
    'scaffolder',
    'notifications',
  ]) {
    expect(shown[`${plugin}.sqlite`]).toContain(NAME);
  }
});
