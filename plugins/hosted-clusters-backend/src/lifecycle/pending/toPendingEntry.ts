import type { Wait } from 'backstage-plugin-hosted-clusters-common';
import type { FleetEntry } from '../../fleet/types';
import type { Shortage } from '../../quota/planQueue';
import type { PendingRequest } from './PendingRequest';
import { describeTerms } from './Terms';

interface State {
  hasProfile: boolean;
  approvers?: string[];
  shortage?: Shortage;
  since: string;
  givesUpAt: Date;
  stale: boolean;
  staleSince?: string;
}

function waitOf(
  { profile, heldUp }: PendingRequest,
  { hasProfile, approvers, shortage }: State,
): Wait {
  if (!hasProfile) {
    return {
      object: `Profile ${profile}`,
      detail: 'It is no longer configured.',
    };
  }
  if (approvers) {
    return {
      object: 'Approval',
      detail: `A member of ${approvers.join(' or ')} must decide.`,
    };
  }
  return shortage
    ? {
        object: shortage.object,
        detail: `${shortage.detail} This request is number ${shortage.place} in the queue.`,
      }
    : { object: 'Its start', detail: heldUp ?? 'Its turn has come.' };
}

/** How a pending request looks among the clusters. */
export function toPendingEntry(
  request: PendingRequest,
  state: State,
): FleetEntry {
  const { id, uid, owner, profile, requestedBy, requestedAt, terms } = request;
  const { approvers, shortage, since, stale, staleSince } = state;
  const status = stale ? 'unknown' : 'progressing';
  const waitingFor = [{ ...waitOf(request, state), since }];
  return {
    cluster: {
      id,
      kind: 'hosted',
      name: id,
      uid,
      owner,
      profile,
      hub: request.hub.name,
      namespace: request.secret.metadata.namespace,
      phase: 'pending',
      status,
      stale,
      staleSince,
      platform: terms.platform,
      desiredVersion: terms.version,
      arch: terms.arch,
      workers: terms.size.workers,
      createdAt: requestedAt,
      createdBy: requestedBy,
      waitingFor,
      pending: {
        uid,
        kind: 'creation',
        summary: describeTerms(terms),
        uses: terms.size,
        requestedBy,
        requestedAt,
        termsAt: request.termsAt,
        reason: request.reason,
        givesUpAt: state.givesUpAt.toISOString(),
        approvers,
        place: shortage?.place,
      },
    },
    health: {
      status,
      stale,
      staleSince,
      operators: [],
      findings: [],
      waitingFor,
    },
  };
}
