import { load } from 'js-yaml';
import fs from 'node:fs';
import { CliError, EXIT } from '../CliError';
import type { Run } from '../Subcommand';
import { Portal } from './Portal';
import { writePrivately } from './writePrivately';

interface Options {
  id: string;
  output?: string;
  lifetime?: string;
  json?: boolean;
}

function serversIn(kubeconfig: string): string[] | undefined {
  try {
    const { clusters } = load(kubeconfig) as {
      clusters: { cluster: { server: string } }[];
    };
    return clusters.map(({ cluster }) => cluster.server);
  } catch {
    return undefined;
  }
}

// `--output ~/.kube/config` is an easy slip, and that file may hold the only copy of a credential.
function checkReplaceable(path: string, kubeconfig: string): void {
  const stats = fs.existsSync(path) ? fs.statSync(path) : undefined;
  if (!stats?.isFile() || stats.size === 0) {
    return;
  }
  const [ours, theirs] = [kubeconfig, fs.readFileSync(path, 'utf8')].map(
    serversIn,
  );
  if (theirs?.length !== 1 || theirs[0] !== ours?.[0]) {
    throw new CliError(
      `${path} is not a kubeconfig for this cluster alone, and was left as it is. Remove it, or name another file.`,
    );
  }
}

export const runKubeconfig: Run<Options> = async (
  { id, output, lifetime, json },
  terminal,
) => {
  const { kubeconfig, expiresAt } = await new Portal(terminal).call(api =>
    api.issueKubeconfig(id, { lifetime }),
  );
  const toFile = output !== undefined && output !== '-';
  if (toFile) {
    checkReplaceable(output, kubeconfig);
    writePrivately(output, kubeconfig);
  }
  if (json) {
    terminal.json(
      toFile ? { path: output, expiresAt } : { kubeconfig, expiresAt },
    );
  } else if (toFile) {
    terminal.note(`Wrote ${output}. It works until ${expiresAt}.`);
  } else {
    terminal.show(page => page.verbatim(kubeconfig));
  }
  return EXIT.ok;
};
