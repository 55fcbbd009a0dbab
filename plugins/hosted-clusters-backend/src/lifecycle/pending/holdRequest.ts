import { randomUUID } from 'node:crypto';
import { ConflictError } from '@backstage/errors';
import type { ClusterRequest } from 'backstage-plugin-hosted-clusters-common';
import pick from 'lodash/pick';
import { FindingsError, refusal } from '../../cluster/errors';
import { refOf } from '../../kube/KubeClient';
import { isKubeError } from '../../kube/KubeError';
import { FleetUsage } from '../../quota/FleetUsage';
import { accept, type Draft } from '../create/accept';
import { nameTakenIn } from '../create/review';
import { noteRequest } from './noteRequest';
import type { PendingDependencies } from './PendingDependencies';
import { fromSecret, toSecret, type RequestSecret } from './PendingRequest';
import { whyQueueIsFull, type Submission } from './reviewRequest';
import { termsOf } from './Terms';

/** Kubernetes keeps no more in a Secret. */
const MAX_BYTES = 2 ** 20;

/**
 * The defaults that an approver is shown go into the request, so that a later change of the profile does not alter them.
 * The version does not, since the profile may stop offering it.
 */
function withApprovedDefaults(
  request: Partial<ClusterRequest>,
  draft: Draft,
): Partial<ClusterRequest> {
  const { approvers, defaults, allowedFields } = draft.profile;
  const shown = {
    ...pick(defaults, 'arch', 'workers', 'cores', 'memory', 'lifetime'),
    ...request,
  };
  return approvers ? { ...request, ...pick(shown, allowedFields) } : request;
}

/** Puts a request on its hub, in one write. Its reservation keeps other replicas from giving its name away meanwhile. */
export async function holdRequest(
  deps: PendingDependencies,
  submission: Submission,
  draft: Draft,
): Promise<void> {
  const { reservations, requests, logger } = deps;
  const { hub, profile, allocation } = draft;
  const { id, owner = '', idempotencyKey = randomUUID() } = allocation;
  const request = withApprovedDefaults(submission.request, draft);
  if (Buffer.byteLength(JSON.stringify(request)) >= MAX_BYTES) {
    throw new FindingsError([
      refusal(
        '',
        'A request that waits may be 1 MB at most. Leave out some certificates or registries.',
      ),
    ]);
  }

  const now = deps.now();
  const uid = await reservations.reserve(
    { ...allocation, idempotencyKey, infrastructure: undefined, pending: true },
    now,
    stored => {
      const usage = new FleetUsage(deps, stored);
      accept({
        draft,
        findings: [],
        nameTaken: nameTakenIn(deps, usage, submission),
        overQuota: whyQueueIsFull(deps, usage, allocation),
      });
    },
  );
  const secret = toSecret(
    allocation,
    {
      uid,
      owner,
      profile: profile.name,
      hubs: profile.hubs.filter(submission.mayUseHub),
      idempotencyKey,
      requestedBy: submission.actor,
      requestedAt: now.toISOString(),
      reason: submission.reason,
      muted: allocation.muted,
      terms: termsOf(draft),
      termsAt: now.toISOString(),
      wentToApprovers: profile.approvers && true,
    },
    request,
  );
  const stored = await hub.client.create(secret).catch(async error => {
    // When the reply was lost, the Secret may exist, and the reservation stands until the reconciler has looked.
    if (!isKubeError(error, 'unreachable', 'failed')) {
      await reservations.release(uid);
    }
    if (!isKubeError(error, 'already-exists')) {
      throw error;
    }
    const other = await hub.client.find<RequestSecret>(refOf(secret));
    if (other) {
      requests.watches.observe(hub, other);
    }
    throw new ConflictError(
      `The name ${id} has just been taken on hub ${hub.name}. Choose another.`,
    );
  });
  requests.watches.observe(hub, stored);
  const held = fromSecret(hub, stored);
  await Promise.all([
    held && noteRequest(deps, held),
    requests.refresh(),
  ]).catch(error =>
    logger.warn(`Request ${id} will be announced later: ${error}`),
  );
}
