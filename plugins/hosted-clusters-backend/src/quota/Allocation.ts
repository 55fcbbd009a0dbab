import { quantityToBytes } from 'backstage-plugin-hosted-clusters-common/internal';
import {
  ANNOTATIONS,
  countedSizeOf,
  expectedPools,
  identityOf,
  mostWorkers,
  NODE_POOL,
  redact,
  unfinishedCleanup,
  type HostedCluster,
  type NodePool,
  type Plan,
  type Profile,
  type SetReference,
  type WorkerSize,
} from 'backstage-plugin-hosted-clusters-node/internal';
import type { HostedEntry } from '../fleet/types';
import { recordOf } from '../cluster/recordOf';
import { importedAs } from '../cluster/importedAs';

/** What one cluster holds of the fleet's names, quota and infrastructure. It is a stored format. */
export interface Allocation extends SetReference {
  id: string;
  hub: string;
  namespace: string;
  /** The HostedCluster's. */
  name: string;
  /** Set on a warm cluster that nobody has claimed. */
  warm?: true;
  owner?: string;
  idempotencyKey?: string;
  /** On a request that waits. It holds its name, and nothing else. */
  pending?: true;
  /** These are kept for the end of a teardown, when the HostedCluster has gone. */
  muted?: true;
  importedAs?: string;
  argoCdNamespace?: string;
  createdAt?: string;
  /** What HyperShift last said of a cloud cleanup that it had not finished. */
  unfinishedCleanup?: string;
  workers: number;
  cores: number;
  /** In bytes. */
  memory: number;
}

export type Size = Pick<Allocation, 'workers' | 'cores' | 'memory'>;

export function sizeOf(
  workers: number,
  worker: { cores?: number; memory?: string } = {},
): Size {
  return {
    workers,
    cores: workers * (worker.cores ?? 0),
    memory:
      workers *
      ((worker.memory && quantityToBytes(String(worker.memory))) || 0),
  };
}

function poolsSize(
  pools: readonly NodePool[],
  ofFirstPool?: WorkerSize,
  profile?: Profile,
): Size {
  const sizes = pools.map(pool =>
    sizeOf(mostWorkers([pool]), countedSizeOf(pool, profile, ofFirstPool)),
  );
  const total = (key: keyof Size): number =>
    sizes.reduce((sum, size) => sum + size[key], 0);
  return {
    workers: total('workers'),
    cores: total('cores'),
    memory: total('memory'),
  };
}

/** What a cluster that is yet to be created would use, in all of its pools. */
export const planSize = (plan: Plan): Size =>
  poolsSize(
    plan.parts.filter(({ kind }) => kind === NODE_POOL.kind) as NodePool[],
    plan,
  );

/**
 * The most that a cluster can come to use without asking again: an autoscaling pool counts at its maximum, a
 * sleeping one at the size that it wakes to, and one that is about to be made or scaled at its new size.
 */
export function clusterSize(
  hostedCluster: HostedCluster,
  pools: readonly NodePool[],
  profile: Profile | undefined,
): Size {
  const { poolChange, accepted, creating } = recordOf(hostedCluster);
  return creating && pools.length === 0
    ? sizeOf(accepted?.workers ?? 0, accepted)
    : poolsSize(
        expectedPools(hostedCluster, pools, poolChange),
        accepted,
        profile,
      );
}

export function describeUnfinishedCleanup(
  hostedCluster: HostedCluster,
): string | undefined {
  const condition = unfinishedCleanup(hostedCluster);
  return condition && redact(condition.message || 'It never reported on them.');
}

const allocations = new WeakMap<HostedEntry, Allocation>();

/** What a cluster holds, going by the hub. */
export function allocationOf(entry: HostedEntry): Allocation {
  const { id, hub, namespace, owner, profile, warm } = entry.cluster;
  const { infrastructure, idempotencyKey, muted } = recordOf(
    entry.hostedCluster,
  );
  const allocation = allocations.get(entry) ?? {
    id,
    hub,
    namespace,
    name: entry.hostedCluster.metadata.name,
    warm: warm || undefined,
    owner,
    profile,
    infrastructure,
    idempotencyKey,
    muted: muted || undefined,
    importedAs: importedAs(entry.hostedCluster.metadata),
    argoCdNamespace:
      entry.hostedCluster.metadata.annotations?.[ANNOTATIONS.argoCdNamespace],
    createdAt: entry.hostedCluster.metadata.creationTimestamp,
    unfinishedCleanup: describeUnfinishedCleanup(entry.hostedCluster),
    ...identityOf(entry.hostedCluster),
    ...clusterSize(entry.hostedCluster, entry.nodePools, entry.profile),
  };
  allocations.set(entry, allocation);
  return allocation;
}

export function largerSize(one: Size, other: Size): Size {
  return {
    workers: Math.max(one.workers, other.workers),
    cores: Math.max(one.cores, other.cores),
    memory: Math.max(one.memory, other.memory),
  };
}

/** A cluster that is being deleted gives nothing back before the end, though its pools go earlier. */
export function allocationWhileDeleting(
  allocation: Allocation,
  held: Allocation = allocation,
): Allocation {
  return {
    ...allocation,
    owner: allocation.owner ?? held.owner,
    ...largerSize(allocation, held),
  };
}

/** A stored allocation lacks the keys that are undefined in a fresh one. */
export function isSameAllocation(
  one: Allocation | undefined,
  other: Allocation,
): boolean {
  return (
    one === other ||
    (one !== undefined &&
      (Object.keys({ ...one, ...other }) as (keyof Allocation)[]).every(
        key => one[key] === other[key],
      ))
  );
}
