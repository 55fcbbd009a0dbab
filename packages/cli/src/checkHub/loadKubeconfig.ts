import { KubeConfig } from '@kubernetes/client-node';
import { CliError } from '../CliError';

export function loadKubeconfig(path: string, context?: string): KubeConfig {
  const kubeconfig = new KubeConfig();
  try {
    kubeconfig.loadFromFile(path);
  } catch (error) {
    // The parser's message would quote the file, credentials and all.
    const { code, mark } = error as { code?: string; mark?: { line: number } };
    throw new CliError(
      code
        ? `${path} cannot be read (${code}).`
        : `${path}${mark ? `:${mark.line + 1}` : ''}: not a valid kubeconfig.`,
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
  return kubeconfig;
}
