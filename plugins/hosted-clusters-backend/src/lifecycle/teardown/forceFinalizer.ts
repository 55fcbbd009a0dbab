import { ConflictError, InputError } from '@backstage/errors';
import type { KubeObject } from 'backstage-plugin-hosted-clusters-node/internal';
import type {
  ClusterOnHub,
  FleetEntry,
  HostedEntry,
  Hub,
} from '../../fleet/types';
import { refOf } from '../../kube/KubeClient';
import { isKubeError } from '../../kube/KubeError';
import { allocationOf } from '../../quota/Allocation';
import type { ReservationStore } from '../../quota/ReservationStore';
import {
  CONTROL_PLANE_KINDS,
  findHoldingFinalizers,
  type HeldObjects,
} from './findHoldingFinalizers';
import { recordLeak, type LeakDependencies } from './recordLeak';

export type ForceDependencies = LeakDependencies & {
  reservations: ReservationStore;
};

export interface ForceRequest {
  finalizer: string;
  /** Without it, the finalizer is removed from the HostedCluster and its parts, or else from wherever it is. */
  kind?: string;
  confirm?: boolean;
  actor: string;
}

async function strip(
  hub: Hub,
  object: KubeObject,
  finalizer: string,
): Promise<void> {
  const { resourceVersion, finalizers = [] } = object.metadata;
  try {
    await hub.client.patch(refOf(object), {
      metadata: {
        resourceVersion,
        finalizers: finalizers.filter(name => name !== finalizer),
      },
    });
  } catch (error) {
    if (!isKubeError(error, 'conflict', 'not-found')) {
      throw error;
    }
    const live = await hub.client.find(refOf(object));
    if (live && live.metadata.uid === object.metadata.uid) {
      await strip(hub, live, finalizer);
    }
  }
}

function select(
  holding: HeldObjects[],
  { finalizer, kind }: ForceRequest,
): HeldObjects[] {
  const named = holding.filter(group => group.finalizer === finalizer);
  if (kind) {
    return named.filter(group => group.kind === kind);
  }
  const own = named.filter(
    group => !CONTROL_PLANE_KINDS.some(other => other.kind === group.kind),
  );
  return own.length > 0 ? own : named;
}

/** Fails before anything is recorded, where the hub would not let the portal remove the finalizer. */
async function requireRight(hub: Hub, object: KubeObject): Promise<void> {
  await hub.client.patch(refOf(object), {}, { dryRun: true }).catch(error => {
    if (isKubeError(error, 'forbidden')) {
      throw new ConflictError(
        `The portal may not change a ${object.kind} on hub ${hub.name}. Apply the current deploy/manage.yaml there, and try again.`,
      );
    }
    if (!isKubeError(error, 'not-found')) {
      throw error;
    }
  });
}

/** Says what removing one finalizer from a cluster that is being deleted may leave behind, and with `confirm` removes it. */
export async function forceFinalizer(
  deps: ForceDependencies,
  hub: Hub,
  entry: FleetEntry,
  request: ForceRequest,
): Promise<{ removed: boolean; mayLeak: string }> {
  const { finalizer, confirm, actor } = request;
  const cluster = entry.cluster as ClusterOnHub;
  const holding = await findHoldingFinalizers(hub, cluster);
  if (holding.length === 0) {
    throw new ConflictError(
      `No finalizer is holding up a deletion of cluster ${cluster.name}.`,
    );
  }
  const chosen = select(holding, request);
  if (chosen.length === 0) {
    const all = holding.map(group => `${group.finalizer} (${group.kind})`);
    throw new InputError(
      `Cluster ${cluster.name} is not waiting for that finalizer. It waits for these, the least harmful to force first: ${all.join(', ')}.`,
    );
  }
  const { mayLeak } = chosen[chosen.length - 1];
  if (!confirm) {
    return { removed: false, mayLeak };
  }

  await Promise.all(chosen.map(({ objects }) => requireRight(hub, objects[0])));
  const kinds = chosen.map(({ kind }) => kind).join(', ');
  const message = `Forced the finalizer ${finalizer} (${kinds}). ${mayLeak}`;
  await deps.timeline.add(
    cluster,
    { event: { type: 'teardown', actor, message } },
    deps.now(),
  );
  const allocation = entry.hostedCluster
    ? allocationOf(entry as HostedEntry)
    : (await deps.reservations.find(cluster.uid))?.allocation;
  if (allocation && chosen.some(group => group.guardsInfrastructure)) {
    const reason = `The finalizer ${finalizer} was forced, so cloud resources may be left.`;
    await recordLeak(
      deps,
      hub,
      { ...allocation, uid: cluster.uid },
      reason,
      'force',
    );
  }
  for (const object of chosen.flatMap(({ objects }) => objects)) {
    await strip(hub, object, finalizer);
  }
  return { removed: true, mayLeak };
}
