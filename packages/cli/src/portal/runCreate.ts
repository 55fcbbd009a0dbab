import {
  parseClusterRequest,
  type Cluster,
  type ClusterRequestInput,
  type Finding,
} from 'backstage-plugin-hosted-clusters-common';
import {
  hasUid,
  whyNeverCreated,
} from 'backstage-plugin-hosted-clusters-common/internal';
import { createHash } from 'node:crypto';
import { CliError, EXIT } from '../CliError';
import type { Run } from '../Subcommand';
import { drawFinding } from '../terminal/drawFinding';
import { drawCluster } from './drawCluster';
import { lacksWorkers } from './lacksWorkers';
import { Portal } from './Portal';
import { readRequest, type RequestOptions } from './readRequest';
import { renewalOf } from './renewalOf';
import { Poller } from './Poller';

type Options = RequestOptions & {
  renew?: boolean;
  wait?: boolean;
  timeout: string;
  json?: boolean;
};

interface Outcome {
  cluster: Cluster;
  /** Why waiting longer is of no use. */
  fault?: Finding;
}

/** The same for the same request, however it is spelt. The portal stores it, so no secret goes into it. */
function idempotencyKeyOf(input: ClusterRequestInput): string {
  const { request, findings } = parseClusterRequest(input);
  const fields = Object.entries(request)
    .filter(
      ([key]) =>
        !['pullSecret', 'proxy', 'notifications', 'queue', 'reason'].includes(
          key,
        ),
    )
    .sort(([a], [b]) => a.localeCompare(b));
  // A field that does not parse is absent from `request`, and must not pass for one that was left out.
  const faults = findings
    .filter(({ severity }) => severity === 'error')
    .map(({ field }) => field);
  return createHash('sha256')
    .update(JSON.stringify([fields, faults]))
    .digest('hex');
}

async function outcomeOf(
  portal: Portal,
  created: Cluster,
  cluster: Cluster | undefined,
): Promise<Outcome | undefined> {
  if (!cluster && created.phase === 'pending') {
    const { items } = await portal.call(api => api.getTimeline(created.id));
    const why = whyNeverCreated(items);
    if (why) {
      throw new CliError(why, { exitCode: EXIT.refused });
    }
  }
  if (
    !cluster ||
    !hasUid(cluster, created.uid) ||
    cluster.phase === 'deleting'
  ) {
    throw new CliError(`${created.id} was deleted before it was running.`, {
      exitCode: EXIT.found,
    });
  }
  if (cluster.stale && !cluster.onlyGuestIsStale) {
    return undefined;
  }
  if (cluster.phase === 'sleeping') {
    throw new CliError(
      `${cluster.id} exists, but is asleep. Wake it in the portal, or add --renew.`,
      {
        exitCode: EXIT.found,
      },
    );
  }
  if (cluster.rootFinding?.severity !== 'error') {
    return cluster.phase === 'running' && !lacksWorkers(cluster)
      ? { cluster }
      : undefined;
  }
  const { findings } = await portal.call(api => api.getHealth(cluster.id));
  const fault = findings.find(
    ({ severity, confidence, permanent }) =>
      severity === 'error' && confidence === 'certain' && permanent,
  );
  return fault && { cluster, fault };
}

export const runCreate: Run<Options> = async (
  { renew, wait, timeout, json, ...typed },
  terminal,
) => {
  const request = { queue: wait, ...(await readRequest(typed, terminal)) };
  const portal = new Portal(terminal);
  const poller = new Poller(portal, terminal, timeout);
  const { name } = parseClusterRequest(request).request;
  if (wait && name) {
    // A pull request that is closed and opened again meets its old cluster on the way out.
    await poller.until(
      name,
      async old => old?.phase !== 'deleting' || undefined,
    );
  }

  const idempotencyKey = idempotencyKeyOf(request);
  const created = await portal.call(api =>
    api.createCluster(request, { idempotencyKey }),
  );
  if (created.phase === 'deleting') {
    throw new CliError(
      `An earlier ${created.id} is still being deleted. With --wait, the new one follows it.`,
      { exitCode: EXIT.refused },
    );
  }
  const renewed = async (cluster: Cluster): Promise<Cluster> => {
    const { id, uid } = cluster;
    const change = renew && renewalOf(cluster, request.lifetime);
    return change
      ? portal.call(api => api.updateCluster(id, change, { uid }))
      : cluster;
  };
  const awake = await renewed(created);
  const { cluster: reached, fault }: Outcome = wait
    ? await poller.until(created.id, now => outcomeOf(portal, created, now))
    : { cluster: awake };
  // Again, so that an install does not use up a short lifetime.
  const cluster = wait && !fault ? await renewed(reached) : reached;

  if (json) {
    terminal.json(cluster);
  } else {
    terminal.show(page => {
      drawCluster(page, cluster);
      if (fault) {
        drawFinding(page, fault);
      }
    });
  }
  if (fault) {
    throw new CliError(
      `${cluster.id} will not come up by itself. ${fault.summary}`,
      {
        exitCode: EXIT.found,
      },
    );
  }
  return EXIT.ok;
};
