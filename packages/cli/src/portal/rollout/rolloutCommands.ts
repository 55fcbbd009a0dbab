import { Option, type Command } from 'commander';
import type { Subcommand } from '../../Subcommand';
import { ofPortal } from '../ofPortal';
import { once } from '../repeatedOptions';

const following = (command: Command): Command =>
  command
    .option('--wait', 'follow it until it is complete, paused or cancelled')
    .addOption(
      new Option(
        '--timeout <duration>',
        'how long to follow it; implies --wait',
      )
        .default('24h')
        .implies({ wait: true }),
    );

export const rolloutCommands: Subcommand[] = [
  {
    name: 'roll-out',
    describe: command =>
      following(
        ofPortal(command, 'take a version or a sync to many clusters in turn'),
      )
        .option('--version <version>', 'such as 4.20.8, 4.20 or latest')
        .option('--sync', 'bring each cluster up to date with its profile')
        .option('--profile <name>', 'the clusters of this profile', once)
        .option('--owner <group>', "this group's", once)
        .option('--hub <name>', 'those on this hub', once)
        .option(
          '-l, --selector <labels>',
          'those with these labels, such as team=web,tier',
          once,
        )
        .option('--all', 'the whole fleet')
        .option(
          '--concurrency <count>',
          'how many at a time, after the first (default: 1)',
        )
        .option('--urgent', 'ignore maintenance windows')
        .option('--dry-run', 'only list what each would get'),
    load: async () => (await import('./runRollOut')).runRollOut,
  },
  {
    name: 'rollouts',
    describe: command =>
      following(
        ofPortal(command, 'list rollouts, or show, follow or steer one'),
      )
        .argument('[id]')
        .addOption(
          new Option('--pause', 'start on no further cluster').conflicts([
            'resume',
            'cancel',
          ]),
        )
        .addOption(new Option('--resume', 'go on').conflicts('cancel'))
        .option('--cancel', 'end it; changed clusters stay as they are')
        .option('--skip <clusters...>', 'leave these out'),
    load: async () => (await import('./runRollouts')).runRollouts,
  },
];
