import { isDeepStrictEqual } from 'node:util';
import {
  releaseVersions,
  type ClusterRecord,
  type HostedCluster,
  type NodePool,
} from 'backstage-plugin-hosted-clusters-node/internal';
import type { Hub } from '../../fleet/types';
import type { ClusterTask } from '../ClusterTask';
import { patchLive, readLive, type Patch } from '../patchLive';
import {
  awakeSize,
  currentSize,
  mainPool,
  readLivePools,
  type PoolSize,
} from '../pools';
import { recordOf } from '../recordOf';

type PoolChange = NonNullable<ClusterRecord['poolChange']>;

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

/** The two are exclusive, so one is always removed. */
const sizeSpec = (size: PoolSize): object =>
  typeof size === 'number'
    ? { replicas: size, autoScaling: null }
    : { replicas: null, autoScaling: size };

function poolPatch(
  pool: NodePool,
  { workers, sleeping, image }: PoolChange,
): Patch | undefined {
  const release =
    image && image !== pool.spec?.release?.image
      ? { release: { image } }
      : undefined;
  const size = workers ?? awakeSize(pool) ?? currentSize(pool);
  if (sleeping) {
    return {
      record: { awakeSize: JSON.stringify(size) },
      spec: { ...sizeSpec(0), ...release },
    };
  }
  if (sleeping === false || workers !== undefined) {
    return {
      record: { awakeSize: null },
      spec: { ...sizeSpec(size), ...release },
    };
  }
  return release && { spec: release };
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
  const isCurrent = (live?: HostedCluster): boolean =>
    isDeepStrictEqual(live && recordOf(live).poolChange, pending);
  for (const pool of pools) {
    // Asked after the pool is read, so that a slow worker cannot undo a later change: its patch would conflict.
    await patchLive(hub, pool, async live =>
      isCurrent(await readLive(hub, hostedCluster))
        ? poolPatch(live, {
            ...ready,
            workers: pool === main ? ready.workers : undefined,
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

export const poolChangeTask: ClusterTask = {
  name: 'node pools',
  isDue: ({ entry, record }) =>
    Boolean(
      record.poolChange &&
      entry.cluster.owner &&
      readyPart(entry.hostedCluster),
    ),
  run: ({ hub, entry }) => applyPoolChange(hub, entry.hostedCluster),
};
