import { hasUid } from 'backstage-plugin-hosted-clusters-common/internal';
import { EXIT } from '../CliError';
import type { Run } from '../Subcommand';
import { Portal } from './Portal';
import { Poller } from './Poller';

interface Options {
  id: string;
  uid?: string;
  ifCreatedByMe?: boolean;
  wait?: boolean;
  timeout: string;
  json?: boolean;
}

export const runDelete: Run<Options> = async (options, terminal) => {
  const { id } = options;
  const portal = new Portal(terminal);
  const poller = new Poller(portal, terminal, options.timeout);
  const cluster = await portal.findCluster(id);
  const uid = options.uid ?? cluster?.uid;
  const isAnothers =
    cluster &&
    options.ifCreatedByMe &&
    cluster.createdBy !== (await portal.call(api => api.getIdentity())).subject;

  let state: 'absent' | 'deleting' | 'deleted' = 'absent';
  if (cluster && hasUid(cluster, uid) && !isAnothers) {
    await portal.call(api => api.deleteCluster(id, { uid }));
    state = options.wait
      ? await poller.until(id, async now =>
          now && hasUid(now, uid) ? undefined : ('deleted' as const),
        )
      : 'deleting';
  }

  const whySpared = isAnothers
    ? `was created by ${cluster.createdBy ?? 'someone else'}`
    : 'is now another cluster';
  const sentences = {
    absent: cluster
      ? `${id} ${whySpared}, and was left alone.`
      : `There is no cluster ${id}.`,
    deleting:
      cluster?.phase === 'pending'
        ? `The request for ${id} is withdrawn.`
        : `${id} is being deleted.`,
    deleted: `${id} is deleted.`,
  };
  if (options.json) {
    terminal.json({ id, state });
  } else {
    terminal.show(page => page.line(sentences[state]));
  }
  return EXIT.ok;
};
