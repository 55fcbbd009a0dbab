import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { breakCluster, healCluster } from '../faults/breakCluster';
import { faults, isFaultName } from '../faults/faults';
import { KubeClient } from '../kube/KubeClient';
import { readKubeconfig } from '../kube/kubeconfig';
import { repositoryPath } from '../process/repositoryPath';
import { HUB_KUBECONFIG } from '../Sandbox';

export class UsageError extends Error {}

const USAGE = `Usage: scripts/sandbox break|heal CLUSTER [FAULT] [--state-dir DIR]

Breaks or heals a cluster of the running sandbox. Without a fault, break
takes "node" and heal ends them all.

Faults:
${Object.entries(faults)
  .map(([name, { summary }]) => `  ${name.padEnd(25)}${summary}`)
  .join('\n')}

The hub "retiring" and the cluster "gke-arm" have one fault each, which is not named.`;

/** Runs `scripts/sandbox`, and gives what it prints. */
export async function runCommand(args: string[]): Promise<string> {
  const { values, positionals } = parse(args);
  const [verb, cluster, fault, ...rest] = positionals as (string | undefined)[];
  if (values.help) {
    return USAGE;
  }
  if ((verb !== 'break' && verb !== 'heal') || !cluster || rest.length) {
    throw new UsageError(USAGE);
  }
  if (fault !== undefined && !isFaultName(fault)) {
    const names = Object.keys(faults).join(', ');
    throw new UsageError(
      `There is no fault "${fault}". Choose one of: ${names}.`,
    );
  }

  const hub = await connect(values['state-dir'] ?? repositoryPath('.sandbox'));
  try {
    if (verb === 'heal') {
      await healCluster(hub, cluster, fault);
      return `Healed ${cluster}${fault ? ` of the fault "${fault}"` : ''}.`;
    }
    return `Broke ${cluster}: ${await breakCluster(hub, cluster, fault)}.`;
  } finally {
    hub.close();
  }
}

function parse(args: string[]): {
  values: { help?: boolean; 'state-dir'?: string };
  positionals: string[];
} {
  try {
    return parseArgs({
      args,
      allowPositionals: true,
      options: {
        help: { type: 'boolean', short: 'h' },
        'state-dir': { type: 'string' },
      },
    });
  } catch {
    throw new UsageError(USAGE);
  }
}

async function connect(stateDir: string): Promise<KubeClient> {
  try {
    const kubeconfig = await readFile(join(stateDir, HUB_KUBECONFIG), 'utf8');
    const hub = new KubeClient(readKubeconfig(kubeconfig));
    await hub.request('GET', '/version');
    return hub;
  } catch (cause) {
    throw new Error(
      `No sandbox is running in ${stateDir}. Run scripts/start first.`,
      { cause },
    );
  }
}
