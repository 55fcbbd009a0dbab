import { ConflictError, ServiceUnavailableError } from '@backstage/errors';
import {
  NODE_POOL,
  type HostedCluster,
  type Manifest,
} from 'backstage-plugin-hosted-clusters-node/internal';
import type { Hub } from '../../fleet/types';
import { refOf } from '../../kube/KubeClient';
import { isKubeError } from '../../kube/KubeError';
import type { Context } from '../Context';
import { isOwnedBy, ownedBy } from '../ownership';
import { recordOf } from '../recordOf';
import { abandonCreation } from './abandonCreation';
import { noteCreation, unpause } from './unpause';

async function addPart(
  hub: Hub,
  hostedCluster: HostedCluster,
  part: Manifest,
): Promise<void> {
  const created = await hub.client
    .create(ownedBy(part, hostedCluster))
    .catch(async error => {
      if (!isKubeError(error, 'already-exists')) {
        throw error;
      }
      const existing = await hub.client.find<Manifest>(refOf(part));
      if (!existing || !isOwnedBy(existing, hostedCluster.metadata.uid)) {
        throw new ConflictError(
          `Somebody else's ${part.kind} ${part.metadata.name} is in the way on hub ${hub.name}. Choose another name.`,
        );
      }
      return existing;
    });
  if (created.kind === NODE_POOL.kind) {
    hub.observe(created);
  }
}

/**
 * Gives a paused cluster its parts and lifts the pause. When the hub refuses a part, the cluster is removed at once;
 * when it does not answer, the reconciler takes over.
 *
 * @param settle - turns the request's reservation into the cluster's
 */
export async function assemble(
  context: Context,
  hub: Hub,
  hostedCluster: HostedCluster,
  parts: Manifest[],
  settle?: () => Promise<void>,
): Promise<void> {
  const { name } = hostedCluster.metadata;
  // The hub is the record, so a database that fails now must not leave the cluster half made.
  await Promise.all([
    settle?.(),
    noteCreation(context, hub, hostedCluster),
  ]).catch(error =>
    context.logger.warn(`Could not record the creation of ${name}: ${error}`),
  );
  try {
    for (const part of parts) {
      await addPart(hub, hostedCluster, part);
    }
    const { obstacle, deleting } = recordOf(
      await unpause(context, hub, hostedCluster),
    );
    if (obstacle || deleting) {
      throw new ConflictError(
        obstacle?.message ??
          `Cluster ${name} was deleted while it was being created.`,
      );
    }
  } catch (error) {
    if (isKubeError(error, 'unreachable', 'failed', 'throttled')) {
      throw new ServiceUnavailableError(
        `${error.message} Cluster ${name} is partly made. It will be finished, or removed in five minutes; a repeat with the same Idempotency-Key finishes it.`,
      );
    }
    await abandonCreation(
      context,
      hub,
      hostedCluster,
      `Its creation failed: ${error instanceof Error ? error.message : error}`,
    );
    throw error;
  }
}
