import { parse, stringify } from 'yaml';
import type { Endpoint } from './Connection';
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

/** Reads back a kubeconfig that `renderKubeconfig` wrote with a token. */
export function readKubeconfig(text: string): Endpoint {
  const { clusters, users } = parse(text);
  const { server, 'certificate-authority-data': caData } = clusters[0].cluster;
  return { url: server, caData, token: users[0].user.token };
}
