import { readFileSync } from 'node:fs';
import type { RequestOptions } from 'node:https';
import { dirname, resolve } from 'node:path';
import type { KubeConfig } from '@kubernetes/client-node';
import { parse } from 'yaml';
import { FILE_MAX_AGE } from '../CredentialCache';
import type { Credentials, KubeConnection } from '../KubeConnection';
import { emptyKubeconfig } from './emptyKubeconfig';

function load(file: string, text: string, context?: string): KubeConfig {
  const kubeconfig = emptyKubeconfig();
  try {
    // kubectl minds an incomplete entry only when it is used.
    kubeconfig.loadFromString(text, { onInvalidEntry: 'filter' });
  } catch {
    // The parser's message quotes the file, which holds credentials.
    throw new Error(`${file} is not a valid kubeconfig`);
  }
  kubeconfig.makePathsAbsolute(dirname(file));
  if (context) {
    kubeconfig.setCurrentContext(context);
  }
  if (!kubeconfig.getCurrentCluster() || !kubeconfig.getCurrentUser()) {
    const names = kubeconfig.getContexts().map(({ name }) => name);
    throw new Error(
      `${file} has no context '${kubeconfig.getCurrentContext() ?? ''}' with a cluster and a user. Its contexts: ${names.join(', ') || 'none'}`,
    );
  }
  return kubeconfig;
}

/** The client library ignores kubectl's `tokenFile`, and reads its own `token-file` only once. */
function tokenFileOf(text: string, userName?: string): string | undefined {
  const users: { name?: string; user?: Record<string, string> }[] =
    parse(text, { logLevel: 'silent' }).users ?? [];
  const user = users.find(({ name }) => name === userName)?.user;
  return user?.tokenFile ?? user?.['token-file'];
}

async function authenticate(kubeconfig: KubeConfig): Promise<Credentials> {
  const options: RequestOptions = {};
  await kubeconfig.applyToHTTPSOptions(options);
  const headers = Object.fromEntries(
    Object.entries(options.headers ?? {}).map(([name, value]) => [
      name.toLowerCase(),
      String(value).trim(),
    ]),
  );
  if (options.auth) {
    headers.authorization = `Basic ${Buffer.from(options.auth).toString('base64')}`;
  }
  return {
    headers,
    ca: options.ca?.toString(),
    cert: options.cert?.toString(),
    key: options.key?.toString(),
    servername: options.servername,
  };
}

/** An administrator's kubeconfig file, with every way to sign in that kubectl has. It may be rewritten while we run. */
export function fromKubeconfig(file: string, context?: string): KubeConnection {
  let text = readFileSync(file, 'utf8');
  let kubeconfig = load(file, text, context);
  const cluster = kubeconfig.getCurrentCluster();
  const chosenContext = kubeconfig.getCurrentContext();

  async function read(refused: boolean): Promise<Credentials> {
    const latest = readFileSync(file, 'utf8');
    // A KubeConfig keeps what an exec plugin gave it until that expires.
    if (refused || latest !== text) {
      const next = load(file, latest, chosenContext);
      if (next.getCurrentCluster()?.server !== cluster?.server) {
        throw new Error(
          `${file} now names another server. Restart the backend to use that one.`,
        );
      }
      [text, kubeconfig] = [latest, next];
    }
    const credentials = await authenticate(kubeconfig);
    const tokenFile = tokenFileOf(text, kubeconfig.getCurrentUser()?.name);
    if (tokenFile) {
      const token = readFileSync(resolve(dirname(file), tokenFile), 'utf8');
      credentials.headers = {
        ...credentials.headers,
        authorization: `Bearer ${token.trim()}`,
      };
    }
    return credentials;
  }

  return {
    url: cluster?.server ?? '',
    skipTLSVerify: cluster?.skipTLSVerify,
    proxyUrl: cluster?.proxyUrl,
    credentials: { read, maxAge: FILE_MAX_AGE },
  };
}
