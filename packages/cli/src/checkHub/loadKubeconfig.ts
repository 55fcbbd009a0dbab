import { KubeConfig } from '@kubernetes/client-node';
import { load } from 'js-yaml';
import fs from 'node:fs';
import { dirname, resolve } from 'node:path';
import { CliError } from '../CliError';

/** The client library ignores kubectl's `tokenFile`. */
function applyTokenFile(kubeconfig: KubeConfig, path: string): void {
  const current = kubeconfig.getCurrentUser();
  const { users } = load(fs.readFileSync(path, 'utf8')) as {
    users?: { name?: string; user?: { tokenFile?: string } }[];
  };
  const file = users?.find(({ name }) => name === current?.name)?.user
    ?.tokenFile;
  if (current && file) {
    const at = resolve(dirname(path), file);
    try {
      Object.assign(current, { token: fs.readFileSync(at, 'utf8').trim() });
    } catch (error) {
      throw new CliError(
        `${path}: its tokenFile ${at} cannot be read (${(error as NodeJS.ErrnoException).code}).`,
      );
    }
  }
}

export function loadKubeconfig(path: string, context?: string): KubeConfig {
  const kubeconfig = new KubeConfig();
  try {
    kubeconfig.loadFromFile(path, { onInvalidEntry: 'filter' });
  } catch (error) {
    // The parser's message would quote the file, credentials and all.
    const { code, mark } = error as { code?: string; mark?: { line: number } };
    throw new CliError(
      code
        ? `${path} cannot be read (${code}).`
        : `${path}${mark ? `:${mark.line + 1}` : ''}: not a valid kubeconfig in UTF-8.`,
    );
  }
  const contexts = kubeconfig.getContexts().map(({ name }) => name);
  const only = contexts.length === 1 ? contexts[0] : '';
  kubeconfig.setCurrentContext(
    context ?? (kubeconfig.getCurrentContext() || only),
  );
  if (!kubeconfig.getCurrentCluster()) {
    throw new CliError(
      contexts.length > 0
        ? `${path} has no usable context "${kubeconfig.getCurrentContext()}". Pick one with --context:`
        : `${path} is not a kubeconfig: it has no context.`,
      { details: contexts },
    );
  }
  applyTokenFile(kubeconfig, path);
  return kubeconfig;
}
