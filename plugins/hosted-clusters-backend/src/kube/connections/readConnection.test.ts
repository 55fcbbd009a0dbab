/* eslint jest/expect-expect: [warn, { assertFunctionNames: [expect, expectToWork] }] */
import { writeFileSync } from 'node:fs';
import { ConfigReader } from '@backstage/config';
import { startLightServer } from 'hosted-clusters-sandbox';
import { useCleanup } from '../__testUtils__/useCleanup';
import { createKubeClient } from '../createKubeClient';
import { readConnection } from './readConnection';

const NODE = { apiVersion: 'v1', kind: 'Node' };
const URL = 'https://api.example.com:6443';

const { defer, file, started } = useCleanup();
let light;
let cluster;

beforeEach(async () => {
  light = await started(startLightServer());
  cluster = light.addCluster('one', {
    objects: [{ ...NODE, metadata: { name: 'worker' } }],
  });
});
afterEach(() => jest.restoreAllMocks());

function read(settings, ...clusters) {
  const kubernetes = { clusterLocatorMethods: [{ type: 'config', clusters }] };
  return readConnection(settings, 'hubs[0]', new ConfigReader({ kubernetes }));
}

function connect(settings, ...clusters) {
  const client = createKubeClient(read(settings, ...clusters));
  defer(() => client.close());
  return client;
}

const expectToWork = async client =>
  expect(await client.list(NODE)).toHaveLength(1);

const kubeconfigWith = (user, server = cluster.url) =>
  JSON.stringify({
    'current-context': 'other',
    contexts: [
      { name: 'other', context: { cluster: 'other', user: 'me' } },
      { name: 'hub', context: { cluster: 'hub', user: 'me' } },
    ],
    clusters: [
      { name: 'other', cluster: { server: URL } },
      {
        name: 'hub',
        cluster: { server, 'certificate-authority-data': cluster.caData },
      },
    ],
    users: [{ name: 'me', user }],
  });

describe('a URL', () => {
  it('works with a token and a CA', async () => {
    const { url, token, caData } = cluster;
    await expectToWork(connect({ url, token, caData }));
  });

  it('works with both in files', async () => {
    const { url, token, caData } = cluster;
    await expectToWork(
      connect({ url, tokenFile: file(token), caFile: file(atob(caData)) }),
    );
  });
});

describe('a kubeconfig', () => {
  const users = {
    'a token': () => ({ token: cluster.token }),
    'a token file': () => ({ tokenFile: file(cluster.token) }),
    async 'a client certificate'() {
      const { cert, key } = await light.issueCertificate('one');
      return { 'client-certificate': file(cert), 'client-key-data': btoa(key) };
    },
    'an exec plugin': () => ({
      exec: {
        command: 'cat',
        args: [file(JSON.stringify({ status: { token: cluster.token } }))],
      },
    }),
  };

  it.each(Object.keys(users))(
    'works in the named context with %s',
    async way => {
      const kubeconfig = file(kubeconfigWith(await users[way]()));
      await expectToWork(connect({ kubeconfig, context: 'hub' }));
    },
  );

  it('is read again when its token is refused, but never for another server', async () => {
    const kubeconfig = file(kubeconfigWith({ token: 'expired' }));
    const client = connect({ kubeconfig, context: 'hub' });
    await expect(client.list(NODE)).rejects.toThrow('(401)');

    writeFileSync(kubeconfig, kubeconfigWith({ token: cluster.token }, URL));
    await expect(client.list(NODE)).rejects.toThrow('now names another server');

    writeFileSync(kubeconfig, kubeconfigWith({ token: cluster.token }));
    await expectToWork(client);
  });

  it('lists its contexts when the named one is missing', () => {
    const kubeconfig = file(kubeconfigWith({ token: 't' }));

    expect(() => read({ kubeconfig, context: 'hbu' })).toThrow(
      /'hubs\[0\].kubeconfig'.* no context 'hbu'.* other, hub$/,
    );
  });

  it('is not quoted when it is broken', () => {
    expect(() => read({ kubeconfig: file('token: [hunter2') })).toThrow(
      /file is not a valid kubeconfig$/,
    );
  });
});

describe("the backend's own cluster", () => {
  it("is reached with the pod's files, so that their rotation is followed", () => {
    jest.replaceProperty(process, 'env', {
      KUBERNETES_SERVICE_HOST: 'fd00::1',
      KUBERNETES_SERVICE_PORT: '443',
    });

    expect(read({ inCluster: true })).toMatchObject({
      url: 'https://[fd00::1]:443',
      tokenFile: '/var/run/secrets/kubernetes.io/serviceaccount/token',
      caFile: '/var/run/secrets/kubernetes.io/serviceaccount/ca.crt',
    });
  });

  it('is refused outside a pod', () => {
    jest.replaceProperty(process, 'env', {});

    expect(() => read({ inCluster: true })).toThrow(
      "'hubs[0].inCluster': the backend does not run in a pod",
    );
  });
});

describe("a cluster of Backstage's kubernetes config", () => {
  const entry = more => ({
    name: 'prod',
    url: cluster.url,
    caData: cluster.caData,
    ...more,
  });

  it('works with its service account token', async () => {
    const prod = entry({
      authProvider: 'serviceAccount',
      serviceAccountToken: cluster.token,
    });
    await expectToWork(connect({ kubernetesCluster: 'prod' }, prod));
  });

  it("works with the token that Backstage's own strategy gives", async () => {
    jest.doMock('@backstage/plugin-kubernetes-backend', () => ({
      GoogleServiceAccountStrategy: class {
        getCredential = async () => ({
          type: 'bearer token',
          token: cluster.token,
        });
      },
    }));
    const prod = entry({ authProvider: 'googleServiceAccount' });
    await expectToWork(connect({ kubernetesCluster: 'prod' }, prod));
  });

  it('is refused when it needs a signed-in user', () => {
    expect(() =>
      read({ kubernetesCluster: 'prod' }, entry({ authProvider: 'oidc' })),
    ).toThrow(
      /authProvider 'oidc', which needs a signed-in user's token.*serviceAccount/,
    );
  });

  it('lists the names when the named one is missing', () => {
    expect(() => read({ kubernetesCluster: 'dev' }, entry())).toThrow(
      /no cluster 'dev'.*: prod$/,
    );
  });
});

it.each([
  [{}, "'hubs[0]': give exactly one of url, kubeconfig"],
  [{ url: URL, inCluster: true }, "'hubs[0].inCluster': give exactly one"],
  [{ url: URL }, "'hubs[0].token': give exactly one of token, tokenFile"],
  [
    { inCluster: true, token: 't' },
    "'hubs[0].token': it is used only together with url",
  ],
  [
    { url: 'api.example.com', token: 't' },
    "'hubs[0].url': the API needs a URL",
  ],
  [{ url: 'https://a:b@example.com', token: 't' }, 'must hold no credentials'],
  [{ url: 'http://example.com', token: 't' }, 'credentials in the clear'],
  [{ url: URL, tokenFile: '/absent' }, "'hubs[0].tokenFile': ENOENT"],
  [
    { url: URL, token: 't', caData: 'bm8=' },
    "'hubs[0].caData': it holds no PEM",
  ],
  [
    { url: URL, token: 't', extraCaFile: __filename },
    "'hubs[0].extraCaFile': it holds no PEM",
  ],
  [
    { url: URL, token: 't', proxyUrl: 'proxy:3128' },
    "'hubs[0].proxyUrl': the proxy needs",
  ],
])('names the key that is wrong in %j', (settings, message) => {
  expect(() => read(settings)).toThrow(message);
});
