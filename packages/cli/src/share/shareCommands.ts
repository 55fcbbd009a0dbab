import { clusterArgument } from '../portal/clusterArgument';
import { ofPortal } from '../portal/ofPortal';
import type { Subcommand } from '../Subcommand';

export const shareCommands: Subcommand[] = [
  {
    name: 'share',
    describe: command =>
      ofPortal(command, 'let a user or a group into a cluster, or list who is')
        .addArgument(clusterArgument())
        .argument('[subject]', 'such as team-b or user:jane')
        .option('--role <role>', 'by default the least, usually view')
        .option('--lifetime <duration>', 'by default until it is withdrawn'),
    load: async () => (await import('./runShare')).runShare,
  },
  {
    name: 'unshare',
    describe: command =>
      ofPortal(command, 'withdraw a grant, and revoke its tokens')
        .addArgument(clusterArgument())
        .argument('<subject>', 'the user or the group'),
    load: async () => (await import('./runShare')).runUnshare,
  },
];
