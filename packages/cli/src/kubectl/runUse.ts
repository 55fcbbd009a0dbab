import fs from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { CliError, EXIT } from '../CliError';
import { Portal } from '../portal/Portal';
import type { Run } from '../Subcommand';
import type { Terminal } from '../terminal/Terminal';
import { ClusterTokens } from './ClusterTokens';
import { execPlugin } from './execPlugin';
import { KubeconfigFile } from './KubeconfigFile';

interface Options {
  id: string;
  kubeconfig?: string;
  context?: string;
  switch: boolean;
  json?: boolean;
}

/** The files that kubectl merges. The first of them wins. */
function kubeconfigsOf(env: Terminal['env']): string[] {
  const listed = env.KUBECONFIG?.split(delimiter).filter(Boolean) ?? [];
  const existing = listed.filter(path => fs.existsSync(path));
  return existing.length > 0
    ? existing
    : [listed[0] ?? join(env.HOME || homedir(), '.kube', 'config')];
}

export const runUse: Run<Options> = async (options, terminal) => {
  const { id } = options;
  const portal = new Portal(terminal);
  const { url } = portal.session;
  const { server, caData, namespace } = await new ClusterTokens(
    portal,
    terminal.env,
  ).renew(id);

  const [path, ...others] = options.kubeconfig
    ? [options.kubeconfig]
    : kubeconfigsOf(terminal.env);
  // Nothing else has a name of this form, so what has it can be replaced.
  const name = `hosted-clusters/${url.replace(/^https?:\/\//, '')}/${id}`;
  let context = options.context?.trim() || id;
  KubeconfigFile.edit(path, file => {
    const merged = [file, ...others.map(other => new KubeconfigFile(other))];
    const isTaken = merged
      .map(each => each.get('contexts', context, 'user'))
      .some(user => user !== undefined && user !== name);
    if (isTaken && options.context) {
      throw new CliError(
        `--context: your kubeconfig has another context named ${context}. Choose another name.`,
      );
    }
    if (isTaken) {
      terminal.note(`Your own context ${context} was left as it is.`);
      context = name;
    }
    file.set('clusters', name, {
      server,
      'certificate-authority-data': caData,
    });
    file.set('users', name, {
      exec: execPlugin(id, url, server, terminal.env),
    });
    const chosen = merged
      .map(each => each.get('contexts', context, 'namespace'))
      .find(Boolean);
    file.set('contexts', context, {
      cluster: name,
      user: name,
      namespace: chosen ?? namespace,
    });
    if (options.switch) {
      file.switchTo(context);
    }
  });

  if (options.json) {
    terminal.json({ path, context });
  } else {
    terminal.note(
      `${path} has the context ${context}${options.switch ? ', and kubectl now uses it' : ''}. Its token renews itself.`,
    );
  }
  return EXIT.ok;
};
