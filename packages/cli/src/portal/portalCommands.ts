import { Option, type Command } from 'commander';
import type { Subcommand } from '../Subcommand';
import { changeCommands } from './change/changeCommands';
import { clusterArgument } from './clusterArgument';
import { ofPortal } from './ofPortal';
import { pendingCommands } from './pending/pendingCommands';
import { once } from './repeatedOptions';
import { withSettings } from './withSettings';

const waiting = (command: Command, until: string): Command =>
  command
    .option('--wait', `wait until ${until}`)
    .addOption(
      new Option('--timeout <duration>', 'how long to wait; implies --wait')
        .default('45m')
        .implies({ wait: true }),
    );

export const portalCommands: Subcommand[] = [
  {
    name: 'list',
    describe: command =>
      ofPortal(command, 'list the clusters in a portal')
        .option('--owner <group>', "only this group's")
        .option('--mine', "only your groups'")
        .addOption(
          new Option('--status <status>', 'only those in this state').choices([
            'healthy',
            'progressing',
            'degraded',
            'unavailable',
            'unknown',
          ]),
        )
        .option('--hub <name>', 'only those on this hub')
        .option(
          '-l, --selector <labels>',
          'only those with these labels, such as team=web,tier',
          once,
        )
        .option('--out-of-date', 'only those that a sync would change')
        .option(
          '--search <text>',
          'only those with this text in their id, owner, profile, version or cause',
        ),
    load: async () => (await import('./runList')).runList,
  },
  {
    name: 'status',
    describe: command =>
      ofPortal(command, 'show a cluster and its health').addArgument(
        clusterArgument(),
      ),
    load: async () => (await import('./runStatus')).runStatus,
  },
  {
    name: 'create',
    describe: command =>
      waiting(
        withSettings(
          ofPortal(command, 'create a cluster, unless the same one exists'),
        ),
        'it is running',
      )
        .argument('[name]')
        .option('--owner <group>', 'the group that owns it')
        .option('--profile <name>', 'the profile to use')
        .option('--version <version>', 'such as 4.20 or latest')
        .option('--arch <arch>', 'amd64 or arm64')
        .option('--workers <count>', 'the number of workers')
        .option('--lifetime <duration>', 'such as 8h or 2d')
        .option('--fresh', 'install a new one, even if a warm one is ready')
        .option(
          '--file <path>',
          'a request as YAML or JSON, for any other field; options override it',
          once,
        )
        .option('--queue', 'wait for quota or room; --wait implies it')
        .option('--no-queue', 'fail at once without quota or room')
        .option(
          '--reason <text>',
          "why it is needed, for the profile's approvers",
        )
        .option(
          '--renew',
          'if this request has made it before, wake it and extend its life',
        )
        .option('--mute', 'send the owner no notifications about it'),
    load: async () => (await import('./runCreate')).runCreate,
  },
  ...changeCommands,
  ...pendingCommands,
  {
    name: 'delete',
    describe: command =>
      waiting(
        ofPortal(command, 'delete a cluster, unless it is gone already'),
        'it is gone',
      )
        .addArgument(clusterArgument())
        .option('--uid <uid>', 'spare a later cluster of the same name')
        .option(
          '--if-created-by-me',
          'spare a cluster that another user or service created',
        ),
    load: async () => (await import('./runDelete')).runDelete,
  },
  {
    name: 'kubeconfig',
    describe: command =>
      ofPortal(command, 'get a short-lived kubeconfig for a cluster')
        .addArgument(clusterArgument())
        .option(
          '-o, --output <file>',
          'write it to a file that only you can read, instead of printing it',
        )
        .option(
          '--lifetime <duration>',
          'how long it works (default: an hour)',
        ),
    load: async () => (await import('./runKubeconfig')).runKubeconfig,
  },
  {
    name: 'support-bundle',
    describe: command =>
      ofPortal(
        command,
        "save what a cluster's diagnosis saw, with no secret in it",
      )
        .addArgument(clusterArgument())
        .option(
          '-o, --output <file>',
          'where to write it (default: ID-support-bundle.tar.gz)',
        ),
    load: async () => (await import('./runSupportBundle')).runSupportBundle,
  },
];
