import { isDeepStrictEqual } from 'node:util';
import {
  redact,
  releaseVersions,
  type HostedCluster,
} from 'backstage-plugin-hosted-clusters-node/internal';
import type { Hub } from '../../fleet/types';
import { isKubeError, type KubeError } from '../../kube/KubeError';
import type { ClusterTask, TaskContext } from '../ClusterTask';
import { onceKey } from '../onceKey';
import { patchLive, readLive } from '../patchLive';
import { mainPool, readLivePools } from '../pools';
import { recordOf } from '../recordOf';
import { isRefusal, poolPatch, refusalOf, type PoolChange } from './poolPatch';

/** The part of the pending change that need not wait: the pools are upgraded only after the control plane. */
function readyPart(hostedCluster: HostedCluster): PoolChange | undefined {
  const { poolChange: { image, ...rest } = {}, deleting } =
    recordOf(hostedCluster);
  // Where somebody has chosen another release since, the pools follow that one.
  const ready =
    image && releaseVersions(hostedCluster).controlPlaneDone
      ? { ...rest, image: hostedCluster.spec?.release?.image }
      : rest;
  return Object.keys(ready).length > 0 &&
    !deleting &&
    !hostedCluster.metadata.deletionTimestamp
    ? ready
    : undefined;
}

/** Gives the node pools what the HostedCluster's annotation holds for them, and then takes that off it. */
export async function applyPoolChange(
  hub: Hub,
  hostedCluster: HostedCluster,
): Promise<void> {
  const pools = await readLivePools(hub, hostedCluster);
  const main = mainPool(hostedCluster, pools);
  const pending = recordOf(hostedCluster).poolChange;
  const ready = readyPart(hostedCluster);
  if (!ready) {
    return;
  }
  // A pool must not go to sleep on a size that it could never wake to.
  const isSizeRefused =
    main &&
    ready.sleeping &&
    ready.workers !== undefined &&
    (await refusalOf(hub, main, { workers: ready.workers }));
  const isCurrent = (live?: HostedCluster): boolean =>
    isDeepStrictEqual(live && recordOf(live).poolChange, pending);
  for (const pool of pools) {
    // Asked after the pool is read, so that a slow worker cannot undo a later change: its patch would conflict.
    await patchLive(hub, pool, async live =>
      isCurrent(await readLive(hub, hostedCluster))
        ? poolPatch(live, {
            ...ready,
            workers:
              pool === main && !isSizeRefused ? ready.workers : undefined,
          })
        : undefined,
    );
  }
  const waiting =
    pending?.image && !ready.image ? { image: pending.image } : null;
  await patchLive(hub, hostedCluster, live =>
    isCurrent(live) ? { record: { poolChange: waiting } } : undefined,
  );
}

/** A failure that may pass by itself is told of after this. */
const PATIENCE_MS = 5 * 60_000;

/** What is failing and since when, by the cluster's UID. */
type Failures = Map<string | undefined, { once: string; since: number }>;
const failures = new WeakMap<Hub, Failures>();

async function tellOfFailure(
  { hub, entry: { cluster, nodePools }, record, now, note }: TaskContext,
  error: KubeError,
): Promise<void> {
  const once = onceKey('pools', [
    cluster.owner,
    record.poolChange,
    nodePools.map(pool => pool.spec),
  ]);
  const failing: Failures = failures.get(hub) ?? new Map();
  const last = failing.get(cluster.uid);
  const since = last?.once === once ? last.since : now.getTime();
  failures.set(hub, failing.set(cluster.uid, { once, since }));
  if (isRefusal(error) || now.getTime() - since >= PATIENCE_MS) {
    const message = `Its node pools have not taken the last change. The portal keeps trying; ask for another change, or tell an administrator. ${redact(error.message)}`;
    await note(
      { type: 'changed', message },
      {
        notice: {
          title: `A change to cluster ${cluster.id} is held up`,
          description: message,
          severity: 'high',
        },
        once,
      },
    );
  }
}

export const poolChangeTask: ClusterTask = {
  name: 'node pools',
  isDue: ({ entry, record }) =>
    Boolean(
      record.poolChange &&
      entry.cluster.owner &&
      readyPart(entry.hostedCluster),
    ),
  async run(task) {
    try {
      await applyPoolChange(task.hub, task.entry.hostedCluster);
      failures.get(task.hub)?.delete(task.entry.cluster.uid);
    } catch (error) {
      if (isKubeError(error)) {
        await tellOfFailure(task, error);
      }
      throw error;
    }
  },
};
