import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Config } from '@backstage/config';
import { booleanSchema } from 'backstage-plugin-hosted-clusters-common/internal';
import { z } from 'zod';
import type { KubeConnection } from '../KubeConnection';
import { fromKubeconfig } from './fromKubeconfig';
import { fromKubernetesConfig } from './fromKubernetesConfig';
import { fromOwnPod } from './fromOwnPod';

const text = z.string().trim().min(1, 'it must not be empty');

export const connectionShape = {
  url: text.optional(),
  token: text.optional(),
  tokenFile: text.optional(),
  caData: text.optional(),
  caFile: text.optional(),
  kubeconfig: text.optional(),
  context: text.optional(),
  inCluster: booleanSchema.optional(),
  kubernetesCluster: text.optional(),
  skipTLSVerify: booleanSchema.optional(),
  proxyUrl: text.optional(),
  extraCaFile: text.optional(),
};

type Settings = z.output<z.ZodObject<typeof connectionShape>>;
type Key = keyof Settings;

const WAYS = ['url', 'kubeconfig', 'inCluster', 'kubernetesCluster'] as const;

const BELONGS_TO: [Key, Key][] = [
  ['token', 'url'],
  ['tokenFile', 'url'],
  ['caData', 'url'],
  ['caFile', 'url'],
  ['context', 'kubeconfig'],
];

function requireCertificate(pem: string): string {
  try {
    return new X509Certificate(pem) && pem;
  } catch {
    throw new Error('it holds no PEM certificate');
  }
}

function requireApiUrl({ url, skipTLSVerify }: KubeConnection): void {
  const parsed = URL.parse(url);
  if (!parsed || !/^https?:$/.test(parsed.protocol)) {
    throw new Error('the API needs a URL such as https://api.example.com:6443');
  }
  if (parsed.username || parsed.password || parsed.search) {
    throw new Error("the API's URL must hold no credentials and no query");
  }
  if (parsed.protocol === 'http:' && !skipTLSVerify) {
    throw new Error(
      'http would send credentials in the clear. Use https, or set skipTLSVerify',
    );
  }
}

/** Turns one of the four ways to give a cluster into a connection. It dials nothing, and names the bad key under `path`. */
export function readConnection(
  settings: Settings,
  path: string,
  config: Config,
): KubeConnection {
  const invalid = (key: Key | undefined, problem: string): Error =>
    new Error(
      `Invalid config at '${key ? `${path}.${key}` : path}': ${problem}`,
    );
  function read<T>(key: Key, parse: (value: string) => T): T | undefined {
    try {
      return settings[key] ? parse(String(settings[key])) : undefined;
    } catch (error) {
      throw invalid(key, Object(error).message);
    }
  }
  const readCaFile = (file: string): string =>
    requireCertificate(readFileSync(file, 'utf8'));

  const [way, ...otherWays] = WAYS.filter(key => settings[key]);
  if (!way || otherWays.length > 0) {
    throw invalid(otherWays[0], `give exactly one of ${WAYS.join(', ')}`);
  }
  for (const [key, owner] of BELONGS_TO) {
    if (settings[key] && !settings[owner]) {
      throw invalid(key, `it is used only together with ${owner}`);
    }
  }
  const { url = '', token, tokenFile, caData, caFile, context } = settings;
  if (url && Boolean(token) === Boolean(tokenFile)) {
    throw invalid('token', 'give exactly one of token, tokenFile');
  }
  if (caData && caFile) {
    throw invalid('caFile', 'give at most one of caData, caFile');
  }
  read('tokenFile', file => readFileSync(file));
  read('caFile', readCaFile);
  read('caData', data =>
    requireCertificate(Buffer.from(data, 'base64').toString()),
  );

  const base: KubeConnection = read('kubeconfig', file =>
    fromKubeconfig(file, context),
  ) ??
    read('inCluster', fromOwnPod) ??
    read('kubernetesCluster', name => fromKubernetesConfig(config, name)) ?? {
      url,
      token,
      tokenFile,
      caData,
      caFile,
    };
  const connection = {
    ...base,
    skipTLSVerify: settings.skipTLSVerify ?? base.skipTLSVerify,
    proxyUrl: settings.proxyUrl ?? base.proxyUrl,
    extraCa: read('extraCaFile', readCaFile),
  };
  read(way, () => requireApiUrl(connection));
  const { proxyUrl } = connection;
  if (
    proxyUrl &&
    !/^(https?|socks5):$/.test(`${URL.parse(proxyUrl)?.protocol}`)
  ) {
    throw invalid(
      settings.proxyUrl ? 'proxyUrl' : way,
      'the proxy needs an http, https or socks5 URL',
    );
  }
  return connection;
}
