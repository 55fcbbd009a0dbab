import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import type { StartArguments } from './parseStartArguments';

const CONNECTION_KEYS = [
  'url',
  'token',
  'tokenFile',
  'caData',
  'caFile',
  'inCluster',
  'kubernetesCluster',
];

interface Kubeconfig {
  'current-context'?: string;
  contexts?: { name?: string; context?: { cluster?: string } }[];
  clusters?: { name?: string; cluster?: { server?: string } }[];
}

interface AppConfig {
  hostedClusters?: { hubs?: object[] };
}

/**
 * The `hubs` entry for the user's own hub, and a key that tells it from other hubs, so that no two share a database.
 * The first hub in the user's config lends its name and settings, so that their profiles fit. The way in, and
 * whether the portal may write, come from the command line alone.
 */
export function describeOwnHub(
  ownHub: NonNullable<StartArguments['ownHub']>,
  configFiles: string[],
): { config: object; key: string } {
  const { kubeconfig, manage } = ownHub;
  const file = readYaml<Kubeconfig>(kubeconfig);
  const context = ownHub.context ?? file?.['current-context'];
  const contexts = file?.contexts ?? [];
  const cluster = contexts.find(({ name }) => name === context)?.context
    ?.cluster;
  const server = file?.clusters?.find(({ name }) => name === cluster)?.cluster
    ?.server;
  if (!server) {
    const names = contexts.map(({ name }) => name).join(', ');
    throw new Error(
      names
        ? `${kubeconfig} has no usable context ${context ? `"${context}"` : 'selected'}; choose one with --context: ${names}.`
        : `${kubeconfig} is not a kubeconfig: it has no contexts.`,
    );
  }

  const described = configFiles
    .flatMap(path => readYaml<AppConfig>(path)?.hostedClusters?.hubs?.[0] ?? [])
    .at(-1);
  const settings = Object.entries(described ?? {}).filter(
    ([key]) => !CONNECTION_KEYS.includes(key),
  );
  return {
    config: {
      name: 'hub',
      ...Object.fromEntries(settings),
      kubeconfig,
      context,
      viewOnly: !manage,
    },
    key: createHash('sha256').update(server).digest('hex').slice(0, 12),
  };
}

function readYaml<T>(path: string): T | undefined {
  const text = readFileSync(path, 'utf8');
  try {
    return parse(text, { logLevel: 'error' });
  } catch (error) {
    // The parser's message quotes the file, which holds credentials.
    const line = (error as { linePos?: { line: number }[] }).linePos?.[0].line;
    throw new Error(
      `${path} is not valid YAML${line ? `; see line ${line}` : ''}.`,
    );
  }
}
