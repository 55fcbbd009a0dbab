import type { Subcommand } from '../Subcommand';

export const checkHubCommand: Subcommand = {
  name: 'check-hub',
  describe: command =>
    command
      .summary('check that a hub is ready for the portal')
      .description(
        "Checks that a hub is ready for the portal, and prints a starter config. It changes nothing. The rights checked are those of the kubeconfig's user.",
      )
      .requiredOption('--kubeconfig <file>', "the hub's kubeconfig")
      .option('--context <name>', 'a context other than the current one')
      .option('--namespace <name>', 'where clusters are to go', 'clusters')
      .option(
        '--operator-namespace <name>',
        'where HyperShift runs',
        'hypershift',
      )
      .option(
        '--config-only',
        'print only the config; problems go to standard error',
      )
      .option('--json', 'print the checks and the config as JSON')
      .addHelpText(
        'after',
        `
Exit codes:
  0  no check gave an error
  1  some did
  2  the kubeconfig is unusable
  3  the hub refused its credentials
  4  the hub did not answer`,
      ),
  load: async () => (await import('./runCheckHub')).runCheckHub,
};
