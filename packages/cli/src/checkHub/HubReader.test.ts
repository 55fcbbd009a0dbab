import { KubeConfig } from '@kubernetes/client-node';
import { startNamedCertificateServer } from 'hosted-clusters-sandbox';
import { HubReader } from './HubReader';

let server;
beforeAll(async () => {
  server = await startNamedCertificateServer();
});
afterAll(() => server.stop());

it('trusts an issuing CA without its root, as kubectl does', async () => {
  const kubeconfig = new KubeConfig();
  kubeconfig.loadFromClusterAndUser(
    {
      name: 'hub',
      server: server.url,
      caData: btoa(server.certificates.intermediate),
    },
    { name: 'me', token: 't' },
  );

  const reader = await HubReader.open(kubeconfig);

  expect(await reader.get('/version')).toEqual({});
});
