import { createHmac } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createSecureServer } from 'node:http2';
import type { KubeObject } from '../kube/KubeObject';
import { LoopbackListener } from '../process/LoopbackListener';
import { rememberedPort } from '../process/rememberedPort';
import { openStateFolder } from '../process/StateFolder';
import { issueAdminCertificate, type KeyPair } from '../tls/Authority';
import { loadIdentity } from '../tls/loadIdentity';
import { Credentials } from './Credentials';
import { LightCluster } from './LightCluster';
import { serveRequest } from './serveRequest';

export interface LightServerOptions {
  /** Keeps port, keys and tokens between runs. Objects are never kept. */
  stateDir?: string;
  /** Time between bookmarks. Defaults to a minute, as in kube-apiserver. */
  bookmarkMs?: number;
}

export interface LightServer {
  url: string;
  /** Base64 PEM. */
  caData: string;
  clusters: ReadonlyMap<string, LightCluster>;
  /** How many TCP connections are open. */
  connections(): number;
  /** Adds a cluster that serves the common built-in kinds and those of `crds`. */
  addCluster(
    name: string,
    content?: { crds?: KubeObject[]; objects?: KubeObject[] },
  ): LightCluster;
  removeCluster(name: string): void;
  /** A client certificate that opens the named cluster, as its token does. */
  issueCertificate(name: string): Promise<KeyPair>;
  stop(): Promise<void>;
}

/**
 * Starts one in-process TLS server, HTTP/2 or HTTP/1.1, that holds any number
 * of in-memory clusters. They share an address, and a request's credential
 * says which one it is for.
 *
 * It has discovery, paging, selectors, watches with bookmarks and 410, plain
 * writes and TokenRequest. It has no validation, RBAC, admission or controllers.
 */
export async function startLightServer(
  options: LightServerOptions = {},
): Promise<LightServer> {
  const folder = await openStateFolder(options.stateDir);
  const { authority, serving, secret } = await loadIdentity(folder.path);
  const credentials = new Credentials();
  const server = createSecureServer({
    ...serving,
    ca: authority.cert,
    requestCert: true,
    rejectUnauthorized: false,
    allowHTTP1: true,
    maxSessionMemory: 1000,
  });
  // HTTP/2's compatibility API stands in for HTTP/1's types.
  server.on('request', (request: unknown, response: unknown) =>
    serveRequest(
      request as IncomingMessage,
      response as ServerResponse,
      credentials,
      options.bookmarkMs ?? 60_000,
    ),
  );
  const listener = new LoopbackListener(
    server,
    await rememberedPort(folder.path),
  );
  await listener.open();
  await folder.release();

  const { url } = listener;
  const caData = btoa(authority.cert);
  return {
    url,
    caData,
    clusters: credentials.clusters,
    connections: () => listener.connections,
    addCluster(name, { crds = [], objects = [] } = {}): LightCluster {
      if (credentials.clusters.has(name)) {
        throw new Error(`The light server already has a cluster "${name}"`);
      }
      const token = createHmac('sha256', secret).update(name).digest('hex');
      const cluster = new LightCluster({ url, caData, token });
      [...crds, ...objects].forEach(object => cluster.put(object));
      credentials.add(name, cluster);
      return cluster;
    },
    removeCluster(name): void {
      credentials.clusters.get(name)?.close();
      credentials.remove(name);
    },
    issueCertificate: name => issueAdminCertificate(authority, name),
    async stop(): Promise<void> {
      credentials.clusters.forEach(cluster => cluster.close());
      await listener.close();
    },
  };
}
