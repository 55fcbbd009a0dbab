import { ConflictError } from '@backstage/errors';
import { recordOf } from '../../cluster/recordOf';
import { refOf } from '../../kube/KubeClient';
import { findEarlierAttempt } from '../create/resume';
import { creationOf } from './creationOf';
import { noteRequest } from './noteRequest';
import { patchRequest } from './patchRequest';
import type { PendingDependencies } from './PendingDependencies';
import {
  subjectOf,
  type PendingRequest,
  type RequestRecord,
} from './PendingRequest';

/** Deletes the cluster of a request that was withdrawn while it was starting. */
async function removeCluster(
  deps: PendingDependencies,
  request: PendingRequest,
): Promise<void> {
  const made = await findEarlierAttempt(deps, creationOf(request)).catch(
    error =>
      error instanceof ConflictError ? undefined : Promise.reject(error),
  );
  if (made) {
    await deps.teardowns.begin(made.hub, made.hostedCluster, {
      reason: 'Its request was withdrawn.',
      by: request.ended?.by,
      when: live => recordOf(live).requestUid === request.uid,
    });
  }
}

/** Tells of the end of a request, gives up its name, and deletes its Secret. It is safe to repeat. */
export async function removeRequest(
  deps: PendingDependencies,
  request: PendingRequest,
): Promise<void> {
  const { id, uid, hub, secret, begun, ended } = request;
  if (begun && ended?.as === 'withdrawn') {
    await removeCluster(deps, request);
  }
  const cluster = deps.fleet.get(id)?.cluster;
  const made = cluster?.requestUid === uid ? cluster : undefined;
  if (made) {
    await deps.timeline.merge(subjectOf(request), made, deps.now());
  }
  if (made || ended?.as !== 'started') {
    await noteRequest(deps, request, made);
  }
  await deps.reservations.release(uid);
  await hub.client.delete(refOf(secret), { uid: secret.metadata.uid });
}

/**
 * Ends a request with one guarded write, unless it has ended already. What follows that write, the queue would do too.
 *
 * @param check - may throw, or give false, to leave the request as it is
 */
export async function endRequest(
  deps: PendingDependencies,
  request: PendingRequest,
  ended: NonNullable<RequestRecord['ended']>,
  check: (live: PendingRequest) => boolean = () => true,
): Promise<PendingRequest | undefined> {
  const result = await patchRequest(deps.requests, request, live =>
    check(live) && !live.ended ? { ended } : undefined,
  );
  // The queue may be creating its cluster at this moment, and only the queue knows when that is over.
  const isStarting = result?.begun && ended.as === 'withdrawn';
  if (result?.ended && !isStarting) {
    await removeRequest(deps, result).catch(error =>
      deps.logger.warn(`Request ${request.id} will be removed later: ${error}`),
    );
  }
  return result;
}
