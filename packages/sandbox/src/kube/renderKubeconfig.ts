import { stringify } from 'yaml';
import type { KeyPair } from '../tls/Authority';

export function renderKubeconfig(
  name: string,
  server: { url: string; caData: string },
  credential: { token: string } | KeyPair,
): string {
  const user =
    'token' in credential
      ? { token: credential.token }
      : {
          'client-certificate-data': btoa(credential.cert),
          'client-key-data': btoa(credential.key),
        };
  const cluster = {
    server: server.url,
    'certificate-authority-data': server.caData,
  };
  return stringify({
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name, cluster }],
    users: [{ name: 'admin', user }],
    contexts: [{ name, context: { cluster: name, user: 'admin' } }],
    'current-context': name,
  });
}
