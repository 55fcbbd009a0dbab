import {
  redact,
  sizeSpec,
  usualSize,
  type ClusterRecord,
  type NodePool,
  type PoolChange,
  type PoolOrder,
} from 'backstage-plugin-hosted-clusters-node/internal';
import type { Hub } from '../../fleet/types';
import { refOf } from '../../kube/KubeClient';
import { isKubeError, type KubeError } from '../../kube/KubeError';
import { toMergePatch, type Patch } from '../../cluster/patchLive';

/** What one pool is to be given. */
type Order = Pick<PoolOrder, 'workers' | 'patch'> &
  Pick<PoolChange, 'sleeping' | 'image'>;

/** The annotations that replace or end the pending change. What held up the former says nothing of the next. */
export const poolChangeRecord = (
  { obstacle }: ClusterRecord,
  poolChange: PoolChange | null,
): Patch['record'] => ({
  poolChange: Object.values(poolChange ?? {}).some(one => one !== undefined)
    ? poolChange
    : null,
  obstacle: obstacle?.reason === 'change-held-up' ? null : undefined,
});

const DEFAULT_TIMEOUT = '10m';

/** HyperShift takes a timeout of zero for none. */
const timeoutOr = (timeout: string | undefined, fallback: string): string =>
  timeout && /[1-9]/.test(timeout) ? timeout : fallback;

/** The last worker's pods and volumes have nowhere to go, and by default its removal waits for them without limit. */
function removalTimeouts({ spec }: NodePool): object {
  const nodeDrainTimeout = timeoutOr(spec?.nodeDrainTimeout, DEFAULT_TIMEOUT);
  return {
    nodeDrainTimeout,
    nodeVolumeDetachTimeout: timeoutOr(
      spec?.nodeVolumeDetachTimeout,
      nodeDrainTimeout,
    ),
  };
}

function sizePatch(
  pool: NodePool,
  { workers, sleeping, image }: Order,
): Patch | undefined {
  const release =
    image && image !== pool.spec?.release?.image
      ? { release: { image } }
      : undefined;
  const size = workers ?? usualSize(pool);
  if (sleeping) {
    return {
      record: { awakeSize: JSON.stringify(size) },
      spec: { ...sizeSpec(0), ...removalTimeouts(pool), ...release },
      // CRDs before 4.17 have no timeout for volumes.
      pruneUnknown: true,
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

export function poolPatch(pool: NodePool, order: Order): Patch | undefined {
  const sized = sizePatch(pool, order);
  const { patch } = order;
  return patch
    ? { ...sized, ...patch.metadata, spec: { ...sized?.spec, ...patch.spec } }
    : sized;
}

/** True for an answer that asking again will not change. */
export const isRefusal = (error: unknown): error is KubeError =>
  isKubeError(error, 'invalid', 'forbidden');

/** Why the hub would refuse a pool this change, if so, going by a dry run. */
export async function refusalOf(
  hub: Hub,
  pool: NodePool,
  order: Order,
): Promise<string | undefined> {
  const patch = poolPatch(pool, order);
  try {
    if (patch) {
      await hub.client.patch(refOf(pool), toMergePatch(patch), {
        dryRun: true,
        pruneUnknown: patch.pruneUnknown,
      });
    }
    return undefined;
  } catch (error) {
    if (isRefusal(error)) {
      return redact(error.message);
    }
    throw error;
  }
}
