import { formatDuration } from 'backstage-plugin-hosted-clusters-common/internal';
import { info, isError } from '../../cluster/errors';
import { readUsage, type FleetUsage } from '../../quota/FleetUsage';
import {
  planQueue,
  whyNeverInQuota,
  whyNeverOnHub,
  type Waiter,
} from '../../quota/planQueue';
import type { CreateRequest } from '../create/CreateRequest';
import type { Review } from '../create/review';
import { reviewWithPool } from '../warm/reviewClaim';
import type { PendingDependencies } from './PendingDependencies';

/** A request, and what its maker said about waiting. */
export interface Submission extends CreateRequest {
  queue?: boolean;
  reason?: string;
}

export interface RequestReview extends Review {
  /** True when it is to be held, for a decision or for room. */
  waits?: boolean;
  /** True when it is refused only because earlier requests are about to take the room. */
  isBehind?: boolean;
}

/** Why the owner may have no further pending request, if so. */
export function whyQueueIsFull(
  { requests, settings }: Pick<PendingDependencies, 'requests' | 'settings'>,
  usage: FleetUsage,
  { id, owner }: { id: string; owner?: string },
): string | undefined {
  const others = new Set(
    [...usage.pending, ...requests.all().filter(({ ended }) => !ended)]
      .filter(other => other.owner === owner && other.id !== id)
      .map(other => other.id),
  );
  return others.size >= settings.queue.limit
    ? `The queue is full: an owner may have ${settings.queue.limit} pending requests, and ${owner} has ${others.size}. Withdraw one, or try again later.`
    : undefined;
}

/** As `review`, and with the queue and the approvers in mind. A lack of room is no refusal of a request that may wait. */
export async function reviewRequest(
  deps: PendingDependencies,
  submission: Submission,
): Promise<RequestReview> {
  const { requests, settings } = deps;
  const result = await reviewWithPool(deps, submission);
  const { nameTaken, draft, noFreeSet } = result;
  const findings = result.findings.filter(finding => finding !== noFreeSet);
  const owner = draft?.allocation.owner;
  if (nameTaken || !draft || !owner) {
    return result;
  }

  const { profile, allocation } = draft;
  const { id, workers, cores, memory } = allocation;
  const lacksRoom = Boolean(noFreeSet ?? result.overQuota ?? result.hubFull);
  const earlier = requests.waiters();
  if (!lacksRoom && !profile.approvers && earlier.length === 0) {
    return result;
  }
  const usage = await readUsage(deps);
  const waiter: Waiter = {
    id,
    owner,
    profile,
    hubs: requests.usableHubs(
      profile,
      profile.hubs.filter(submission.mayUseHub),
    ),
    size: { workers, cores, memory },
  };
  const shortage = planQueue(usage, [...earlier, waiter]).get(id);
  if (!submission.queue) {
    const warmGivesWay =
      !shortage && usage.allocations.some(({ warm }) => warm);
    if (lacksRoom && !warmGivesWay) {
      return result;
    }
    if (shortage) {
      const message = `${shortage.object}: what is left goes to requests that have waited for it. Let this one wait in the queue, and it gets its turn.`;
      return shortage.lacks === 'quota'
        ? { ...result, overQuota: message, isBehind: true }
        : { ...result, hubFull: message, isBehind: true };
    }
  }

  const waits = Boolean(shortage ?? profile.approvers);
  const overQuota =
    whyNeverInQuota(usage, waiter) ??
    (waits ? whyQueueIsFull(deps, usage, allocation) : undefined);
  const hubFull = whyNeverOnHub(waiter);
  if (overQuota || hubFull || findings.some(isError)) {
    return { draft, findings, overQuota, hubFull, waits };
  }
  if (profile.approvers) {
    findings.push(
      info(
        'reason',
        `A member of ${profile.approvers.join(' or ')} must approve this request. It waits up to ${formatDuration(settings.queue.approvalTimeout)} for that.`,
      ),
    );
  }
  if (shortage) {
    findings.push(
      info(
        'queue',
        `${shortage.object}: ${shortage.detail} This request will be number ${shortage.place} in the queue, and waits up to ${formatDuration(settings.queue.timeout)}.`,
      ),
    );
  }
  return { draft, findings, waits };
}
