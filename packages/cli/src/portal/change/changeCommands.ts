import type { Command } from 'commander';
import type { Subcommand } from '../../Subcommand';
import { clusterArgument } from '../clusterArgument';
import { ofPortal } from '../ofPortal';
import { once, repeatable } from '../repeatedOptions';
import { withSettings } from '../withSettings';

const planned = (command: Command): Command =>
  command
    .addArgument(clusterArgument())
    .option('--dry-run', 'show the plan, and change nothing')
    .option('--replace-workers', 'go ahead also if the plan replaces workers')
    .option('--uid <uid>', 'spare a later cluster of the same name');

export const changeCommands: Subcommand[] = [
  {
    name: 'update',
    describe: command =>
      withSettings(
        planned(
          ofPortal(
            command,
            'show the plan for a change to a cluster, and apply it',
          ),
        ),
      )
        .option(
          '--remove-pool <name>',
          'remove a node pool; repeatable',
          repeatable,
        )
        .option(
          '--workers <count>',
          'a number, or a range such as 2-5 to autoscale',
        )
        .option('--version <version>', 'the version to upgrade to')
        .option('--lifetime <duration>', 'counted from now, such as 8h or 2d')
        .option('--sleeping <yes|no>', 'put it to sleep, or wake it')
        .option('--protected <yes|no>', 'keep it from deletion and expiry')
        .option('--owner <group>', 'the group to transfer it to')
        .option('--reason <text>', 'for those who must approve or accept it')
        .option(
          '--file <path>',
          'a change as YAML or JSON, for any other field; options override it',
          once,
        )
        .addHelpText(
          'after',
          "\nGive none as a proxy or as a file to go back to the profile's. --label KEY- removes a label.",
        ),
    load: async () => (await import('./runUpdate')).runUpdate,
  },
  {
    name: 'sync',
    describe: command =>
      planned(ofPortal(command, 'give a cluster what its profile now gives')),
    load: async () => (await import('./runSync')).runSync,
  },
  {
    name: 'adopt',
    describe: command =>
      ofPortal(
        command,
        'as an administrator, give existing clusters an owner and a profile',
      )
        .argument('[ids...]')
        .requiredOption('--profile <name>', 'the profile to give them')
        .option(
          '--owner <group>',
          'their owner; a selected cluster that has one keeps it',
        )
        .option(
          '-l, --selector <labels>',
          'select by labels, such as team=web,tier',
          once,
        )
        .option('--hub <name>', 'select by hub', once)
        .option('--namespace <name>', 'select by namespace', once)
        .option(
          '--from-profile <name>',
          'select the clusters of a profile that was renamed, in place of those with none',
          once,
        )
        .option('--dry-run', 'check each cluster, and change nothing'),
    load: async () => (await import('./runAdopt')).runAdopt,
  },
];
