import type { Cluster } from './Cluster';
import type { Usage } from './Quota';

/**
 * What has been asked for and has not happened yet: a new cluster, a change that grows one, or the offer of one to
 * another group.
 *
 * @public
 */
export interface Pending {
  /** Tells it from a later request about the same cluster. */
  uid: string;
  kind: 'creation' | 'growth' | 'transfer';
  /** What is asked for, in a sentence. */
  summary: string;
  /** What the cluster would then use, in all its pools. */
  uses: Omit<Usage, 'clusters'>;
  requestedBy: string;
  requestedAt: string;
  /** When the terms of a new cluster were last set. They change when the request goes back to its approvers. */
  termsAt?: string;
  reason?: string;
  /** When it is given up, unless it has gone ahead by then. */
  givesUpAt: string;
  /** The groups of which a member must decide. Absent when it needs no decision, or has one. */
  approvers?: string[];
  /** Its place among the requests that wait for the same room, from 1. */
  place?: number;
}

/**
 * A line in the list of what waits for the caller's decision, and of what they and their groups wait for.
 *
 * @public
 */
export interface PendingItem {
  cluster: Cluster;
  mayDecide: boolean;
  mayWithdraw: boolean;
}

/** @public */
export interface DecisionInput {
  approved: boolean;
  /** For the requester, the timeline and the audit log. */
  reason?: string;
  /** That of the `pending` that was decided on. The decision is refused if the terms have changed since. */
  termsAt?: string;
}
