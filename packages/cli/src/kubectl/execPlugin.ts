import { basename, resolve } from 'node:path';

export const EXEC_API_VERSION = 'client.authentication.k8s.io/v1';

/** How kubectl is to run this program. An installed command outlives an upgrade of Node, and Node's own path does not. */
function commandLine(): string[] {
  const script = process.argv[1];
  return basename(script) === 'hosted-clusters'
    ? [script]
    : [process.execPath, script];
}

/** The `exec` of a kubeconfig's user. */
export function execPlugin(
  id: string,
  portal: string,
  server: string,
  { NODE_EXTRA_CA_CERTS: authority }: NodeJS.ProcessEnv,
): object {
  const [command, ...args] = commandLine();
  return {
    apiVersion: EXEC_API_VERSION,
    command,
    args: [...args, 'credential', id, '--portal', portal, '--server', server],
    // kubectl may be run from a shell or an editor that lacks it.
    ...(authority && {
      env: [{ name: 'NODE_EXTRA_CA_CERTS', value: resolve(authority) }],
    }),
    interactiveMode: 'Never',
    installHint: `hosted-clusters has moved. Run: hosted-clusters use ${id}`,
  };
}
