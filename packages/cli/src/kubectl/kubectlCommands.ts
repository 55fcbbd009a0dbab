import { clusterArgument } from '../portal/clusterArgument';
import type { Subcommand } from '../Subcommand';

export const kubectlCommands: Subcommand[] = [
  {
    name: 'use',
    describe: command =>
      command
        .description(
          'add a cluster to your kubeconfig, with a token that renews itself, and switch to it',
        )
        .addArgument(clusterArgument())
        .option(
          '--kubeconfig <file>',
          'the file to add it to (default: the one that kubectl reads)',
        )
        .option('--context <name>', "the context's name (default: the id)")
        .option('--no-switch', 'leave the current context as it is')
        .option('--json', 'print the result as JSON'),
    load: async () => (await import('./runUse')).runUse,
  },
  {
    name: 'credential',
    describe: command =>
      command
        .description('print a token for kubectl, which runs this by itself')
        .addArgument(clusterArgument())
        .requiredOption('--portal <url>', "the portal's backend")
        .requiredOption('--server <url>', "the cluster's API")
        .option('--json', 'the result is JSON in any case'),
    load: async () => (await import('./runCredential')).runCredential,
  },
];
