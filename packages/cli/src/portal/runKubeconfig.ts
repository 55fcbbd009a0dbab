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

interface Kubeconfig {
  clusters: { name: string; cluster: { server: string } }[];
  users?: { name: string; user: object }[];
}

/** Whether a text has nothing but what the portal gives for this cluster: its address, and an account's token. */
function isIssuedLike(text: string, issued: string): boolean {
  try {
    const [{ name: id, cluster }] = (load(issued) as Kubeconfig).clusters;
    const { clusters, users = [] } = load(text) as Kubeconfig;
    return (
      clusters.length === 1 &&
      clusters[0].cluster.server === cluster.server &&
      users.every(
        ({ name, user }) =>
          name.endsWith(`/${id}`) && Object.keys(user).join() === 'token',
      )
    );
  } catch {
    return false;
  }
}

// `--output ~/.kube/config` is an easy slip, and that file may hold the only copy of a credential.
function checkReplaceable(path: string, kubeconfig: string): void {
  const stats = fs.existsSync(path) ? fs.statSync(path) : undefined;
  if (!stats?.isFile() || stats.size === 0) {
    return;
  }
  if (!isIssuedLike(fs.readFileSync(path, 'utf8'), kubeconfig)) {
    throw new CliError(
      `${path} holds more than the portal's token for this cluster, and was left as it is. Remove it, or name another file.`,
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
