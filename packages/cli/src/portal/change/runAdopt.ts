import type { Cluster } from 'backstage-plugin-hosted-clusters-common';
import { CliError, EXIT } from '../../CliError';
import type { Run } from '../../Subcommand';
import { mark } from '../../terminal/mark';
import { isTransient, Portal } from '../Portal';
import { selectClusters, type Selection } from './selectClusters';
import { throwIfRefused } from './throwIfRefused';

interface Options extends Selection {
  profile: string;
  owner?: string;
  dryRun?: boolean;
  json?: boolean;
}

interface Result {
  id: string;
  state: 'adopted' | 'adoptable' | 'refused' | 'unanswered';
  owner?: string;
  message: string;
}

/** One cluster's refusal does not stop the others. */
async function adopt(
  portal: Portal,
  cluster: Cluster,
  { ids, profile, dryRun, ...options }: Options,
): Promise<Result> {
  const { id, uid } = cluster;
  // A selector must not take a cluster from its team.
  const owner =
    ids.length > 0
      ? (options.owner ?? cluster.owner)
      : (cluster.owner ?? options.owner);
  if (!owner) {
    return {
      id,
      state: 'refused',
      message: 'It has no owner. Give one with --owner.',
    };
  }
  try {
    const plan = await portal.call(api =>
      api.preflightChange(id, { owner, profile }),
    );
    throwIfRefused(plan);
    if (!dryRun) {
      await portal.call(api =>
        api.updateCluster(id, { owner, profile }, { uid }),
      );
    }
    const notes = plan.findings.map(({ message }) => message);
    return {
      id,
      state: dryRun ? 'adoptable' : 'adopted',
      owner,
      message: [`Owner ${owner}, profile ${profile}.`, ...notes].join(' '),
    };
  } catch (error) {
    const state = isTransient(error) ? 'unanswered' : 'refused';
    if (!(error instanceof CliError)) {
      throw error;
    }
    return {
      id,
      state,
      message: error.details.join(' ') || error.message,
    };
  }
}

export const runAdopt: Run<Options> = async (options, terminal) => {
  const portal = new Portal(terminal);
  const items: Result[] = [];
  for (const cluster of await selectClusters(portal, options)) {
    const item = await adopt(portal, cluster, options);
    items.push(item);
    if (!options.json) {
      terminal.show(page =>
        page.line(
          mark(item.owner ? 'ok' : 'error', item.id),
          `  ${item.state}: ${item.message}`,
        ),
      );
    }
  }
  if (options.json) {
    terminal.json({ items });
  }
  if (items.length === 0) {
    terminal.note('No cluster that is yet to be adopted matches.');
  } else if (options.dryRun) {
    terminal.note('This is a dry run, so nothing was changed.');
  }
  if (items.some(({ state }) => state === 'unanswered')) {
    return EXIT.unreachable;
  }
  return items.some(({ state }) => state === 'refused')
    ? EXIT.refused
    : EXIT.ok;
};
