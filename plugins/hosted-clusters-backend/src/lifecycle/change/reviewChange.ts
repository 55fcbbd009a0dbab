import { ConflictError } from '@backstage/errors';
import type { PreflightFinding } from 'backstage-plugin-hosted-clusters-common';
import type { ClusterChange } from 'backstage-plugin-hosted-clusters-common/internal';
import {
  mainPool,
  orderFor,
  poolName,
  type HostedCluster,
  type PoolChange,
  type Proposal,
} from 'backstage-plugin-hosted-clusters-node/internal';
import { isError, refusal } from '../../cluster/errors';
import { readLivePools } from '../../cluster/pools';
import { recordOf } from '../../cluster/recordOf';
import type { HostedEntry, Hub } from '../../fleet/types';
import {
  allocationOf,
  clusterSize,
  type Allocation,
} from '../../quota/Allocation';
import { holdForDecision } from '../proposals/holdForDecision';
import type { ChangeDependencies, ChangeRequest } from './changeCluster';
import { planChange, type PlannedPatch } from './planChange';
import { refusalOf } from './poolPatch';
import { readImageBeforeUpgrade } from './readImageBeforeUpgrade';

export interface ChangeReview extends PlannedPatch {
  /** What the cluster would then hold. */
  allocation: Allocation;
  /** Set when the change has to wait for a decision. It is written in place of the patch. */
  proposal?: Proposal;
}

/** The pools get their part only after the change has been accepted, so the hub is asked about it first. */
async function dryRunPools(
  hub: Hub,
  { hostedCluster, nodePools }: HostedEntry,
  change: ClusterChange,
  poolChange: PoolChange,
): Promise<PreflightFinding[]> {
  const main = mainPool(hostedCluster, nodePools);
  const { sleeping, image } = poolChange;
  const [ofAll = 'profile'] = (
    ['workers', 'cores', 'memory', 'version', 'sleeping'] as const
  ).filter(key => change[key] !== undefined);
  const findings = await Promise.all(
    nodePools.map(async pool => {
      const order = orderFor(poolChange, pool, main);
      const reason =
        !order.remove &&
        (await refusalOf(hub, pool, { ...order, sleeping, image }));
      const field = change.pools?.[poolName(pool)]
        ? `pools.${poolName(pool)}`
        : ofAll;
      return reason
        ? refusal(
            field,
            `${reason.replace(/\.$/, '')}. Ask for something else, or tell an administrator.`,
          )
        : [];
    }),
  );
  return findings.flat();
}

/** Plans a change on a live read, and runs every check on it but the quota's. It writes nothing. */
export async function reviewChange(
  deps: Pick<ChangeDependencies, 'planner' | 'settings' | 'now'>,
  hub: Hub,
  live: HostedCluster | undefined,
  request: ChangeRequest,
): Promise<ChangeReview> {
  const { entry: cached, change, sync, step, findings } = request;
  const { id, owner } = cached.cluster;
  const record = live && recordOf(live);
  if (!live || !record || record.deleting || live.metadata.deletionTimestamp) {
    throw new ConflictError(
      `Cluster ${id} is being deleted, and cannot be changed.`,
    );
  }
  if (record.creating) {
    throw new ConflictError(
      `Cluster ${id} is still being put together. Try again in a moment.`,
    );
  }
  // The caller's right to do this was decided for the owner in the cache.
  if (record.owner !== owner) {
    throw new ConflictError(
      `Cluster ${id} has just been given to another owner.`,
    );
  }
  const { planner } = deps;
  const entry = {
    ...cached,
    hostedCluster: live,
    nodePools: await readLivePools(hub, live),
  };
  const { profile = cached.cluster.profile } = change;
  const configured = profile ? planner.profile(profile) : undefined;
  const plan = await planChange(
    {
      change,
      sync,
      entry,
      record,
      hub,
      planner,
      profile: configured,
      imageBeforeUpgrade:
        change.version && (await readImageBeforeUpgrade(hub, live)),
      grace: deps.settings.expiry.grace,
      now: deps.now(),
    },
    step,
  );
  const after = recordOf(plan.outcome);
  const allocation = {
    ...allocationOf(entry),
    // A warm cluster gets its id with its owner.
    ...(record.warm &&
      !after.warm && {
        id: after.id ?? id,
        warm: undefined,
        idempotencyKey: after.idempotencyKey,
      }),
    owner: after.owner,
    profile,
    ...clusterSize(plan.outcome, entry.nodePools, configured),
  };
  const found = [...findings, ...plan.findings];
  if (plan.poolChange && !found.some(isError)) {
    found.push(...(await dryRunPools(hub, entry, change, plan.poolChange)));
  }
  return holdForDecision(
    { ...plan, findings: found, allocation },
    {
      request,
      record,
      pools: entry.nodePools,
      size: allocationOf(entry),
      profile: configured,
      timeout: deps.settings.queue.approvalTimeout,
      now: deps.now(),
    },
  );
}
