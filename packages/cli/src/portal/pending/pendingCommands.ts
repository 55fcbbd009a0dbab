import type { Command } from 'commander';
import type { Subcommand } from '../../Subcommand';
import { clusterArgument } from '../clusterArgument';
import { ofPortal } from '../ofPortal';

const about = (command: Command, description: string): Command =>
  ofPortal(command, description)
    .addArgument(clusterArgument())
    .option('--uid <uid>', 'spare a later request; `pending --json` gives it');

const decision = (
  name: string,
  approved: boolean,
  description: string,
): Subcommand => ({
  name,
  describe: command =>
    about(command, description).option(
      '--reason <text>',
      'for the requester and the timeline',
    ),
  load: async () => (await import('./runDecide')).runDecide(approved),
});

export const pendingCommands: Subcommand[] = [
  {
    name: 'pending',
    describe: command =>
      ofPortal(
        command,
        'list what waits for your decision, and what your groups wait for',
      ),
    load: async () => (await import('./runPending')).runPending,
  },
  decision('approve', true, 'approve a request, or accept an offer'),
  decision('decline', false, 'decline a request or an offer'),
  {
    name: 'withdraw',
    describe: command =>
      about(command, 'withdraw a request or an offer of your group'),
    load: async () => (await import('./runWithdraw')).runWithdraw,
  },
];
