import { ConflictError, NotAllowedError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import {
  clusterApprovePermission,
  type Cluster,
} from 'backstage-plugin-hosted-clusters-common';
import { parseDecision } from 'backstage-plugin-hosted-clusters-common/internal';
import { policyDenial } from '../../access/denial';
import type { Call } from '../../access/Gate';
import { seesPending } from '../../access/seesPending';
import { whyNotDecide } from '../../access/whyNotDecide';
import { FindingsError } from '../../cluster/errors';
import { recordOf } from '../../cluster/recordOf';
import type { ChangeDependencies } from '../../lifecycle/change/changeCluster';
import { decideRequest } from '../../lifecycle/pending/decideRequest';
import type { PendingDependencies } from '../../lifecycle/pending/PendingDependencies';
import { decideProposal } from '../../lifecycle/proposals/decideProposal';
import {
  lookUp,
  noSuchCluster,
  stillHosted,
  type LookUpDependencies,
} from './findCluster';
import { revokeAtOnce } from './revokeAtOnce';

type Dependencies = LookUpDependencies &
  PendingDependencies &
  ChangeDependencies &
  Parameters<typeof revokeAtOnce>[0];

export const DECISION = {
  eventId: 'cluster-approval',
  permission: clusterApprovePermission,
  severity: 'high',
} as const;

/** Approves or declines what a cluster has pending. With `uid`, a later request is spared, and with the body's `termsAt`, later terms. */
export function decide(
  deps: Dependencies,
  call: Call,
  id: string,
  body: unknown,
  uid?: string,
): Promise<Cluster> {
  const meta: JsonObject = { cluster: id };
  return deps.gate.write(call, { ...DECISION, meta }, async authorization => {
    if (authorization.grant.scope === 'none') {
      throw new NotAllowedError(policyDenial(clusterApprovePermission));
    }
    const reader = await deps.gate.read(call);
    await lookUp(deps, id);
    // Both are of one moment, so that the decision is written on the terms that it was authorized for.
    const entry = deps.fleet.get(id);
    const request = deps.requests.get(id);
    if (!entry || !seesPending(reader, entry.cluster)) {
      throw noSuchCluster(id);
    }
    const { cluster, hostedCluster } = entry;
    const { pending } = cluster;
    if (!pending?.approvers || (uid && uid !== pending.uid)) {
      throw new ConflictError(
        `${uid ? 'That request no longer waits' : `Nothing about cluster ${id} waits`} for a decision.`,
      );
    }
    const { kind, requestedBy } = pending;
    Object.assign(meta, { kind, requestedBy, uid: pending.uid });
    const denied = whyNotDecide(authorization, cluster, deps.planner);
    if (denied) {
      throw new NotAllowedError(denied);
    }
    const { decision, findings } = parseDecision(body);
    if (!decision) {
      throw new FindingsError(findings);
    }
    if (decision.termsAt && decision.termsAt !== pending.termsAt) {
      throw new ConflictError(
        `The terms of the request for ${id} have changed since you saw them. Look at it again, and then decide.`,
      );
    }
    Object.assign(meta, decision);

    const by = authorization.identity.subject;
    const proposal = hostedCluster && recordOf(hostedCluster).proposal;
    if (proposal) {
      const hosted = stillHosted(entry);
      const mayName = reader.covers;
      await decideProposal(deps, hosted, proposal, {
        ...decision,
        by,
        mayName,
      });
      await revokeAtOnce(deps, stillHosted(deps.fleet.get(id) ?? hosted));
    } else if (request) {
      await decideRequest(deps, request, { ...decision, by });
    }
    return (
      deps.fleet.get(id)?.cluster ?? {
        ...cluster,
        phase: 'deleting',
        pending: undefined,
        waitingFor: undefined,
      }
    );
  });
}
