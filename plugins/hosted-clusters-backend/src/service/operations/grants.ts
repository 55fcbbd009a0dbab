import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import {
  clusterUpdatePermission,
  PLUGIN_ID,
  type ClusterGrant,
  type ClusterGrants,
} from 'backstage-plugin-hosted-clusters-common';
import {
  formatTime,
  parseGrant,
  subjectSchema,
  withShortRefs,
} from 'backstage-plugin-hosted-clusters-common/internal';
import { z } from 'zod';
import type { Call } from '../../access/Gate';
import { FindingsError, refusal } from '../../cluster/errors';
import type { Settings } from '../../config/readSettings';
import type { HostedEntry } from '../../fleet/types';
import { authorize, findReadable, stillHosted } from './findCluster';
import { parseInput } from './parseInput';
import { revokeAtOnce } from './revokeAtOnce';
import { withAccess, type AccessDependencies } from './withAccess';

type Dependencies = AccessDependencies & {
  settings: Pick<Settings, 'services'>;
  notifications: NotificationService;
  isInCatalog(ref: string, credentials: BackstageCredentials): Promise<boolean>;
};

const describe = ({ role, expiresAt }: ClusterGrant): string =>
  `as ${role}, until ${expiresAt ? formatTime(expiresAt) : 'it is withdrawn'}`;

/** As they can be typed. A page would shorten whole refs to names that look alike. */
const either = (refs: string[]): string =>
  refs.map(ref => ref.replace(':default/', ':')).join(' or ');

/** A grant to a misspelt name would wait for whoever gets that name. */
async function findSubject(
  { settings, isInCatalog }: Dependencies,
  { credentials }: Call,
  candidates: string[],
): Promise<string> {
  const exists = await Promise.all(
    candidates.map(
      ref =>
        settings.services.some(({ owners }) => owners?.includes(ref)) ||
        isInCatalog(ref, credentials),
    ),
  );
  const found = candidates.filter((_, index) => exists[index]);
  if (found.length !== 1) {
    const message = found.length
      ? `Say which is meant: ${either(found)}.`
      : `The catalog has no ${either(candidates)}.`;
    throw new FindingsError([refusal('subject', message)]);
  }
  return found[0];
}

function tellGrantee(
  { notifications, logger }: Dependencies,
  id: string,
  grant: ClusterGrant,
): void {
  notifications
    .send({
      recipients: { type: 'entity', entityRef: grant.subject },
      payload: {
        title: `Cluster ${id} is shared with you`,
        description: withShortRefs(
          `${grant.grantedBy} lets ${grant.subject} in ${describe(grant)}.`,
        ),
        topic: PLUGIN_ID,
        scope: `grant ${id} ${grant.subject}`,
        link: `/catalog/default/resource/${id}/cluster`,
      },
    })
    .catch(error => logger.info(`Could not tell ${grant.subject}: ${error}`));
}

/** The grants after a change, once the tokens that it ended have been revoked. */
async function settle(
  deps: Dependencies,
  entry: HostedEntry,
): Promise<ClusterGrants> {
  const current = (): HostedEntry =>
    stillHosted(deps.fleet.get(entry.cluster.id) ?? entry);
  if (current().cluster.revocationPending) {
    await revokeAtOnce(deps, current());
  }
  return deps.credentials.grants(current());
}

export async function listGrants(
  deps: Dependencies,
  call: Call,
  id: string,
): Promise<ClusterGrants> {
  const entry = await findReadable(deps, call, id);
  return entry.hostedCluster
    ? deps.credentials.grants(stillHosted(entry))
    : { items: [], roles: [] };
}

export function addGrant(
  deps: Dependencies,
  call: Call,
  id: string,
  body: unknown,
): Promise<ClusterGrants> {
  const request = { id, eventId: 'grant-add' };
  return withAccess(deps, call, request, async (entry, caller, meta) => {
    // A grant is a change too.
    await authorize(
      deps,
      call,
      await deps.gate.authorization(call, clusterUpdatePermission, caller),
      entry,
    );
    const { values, findings } = parseGrant(body ?? {});
    if (findings.length > 0) {
      throw new FindingsError(findings);
    }
    const subject = await findSubject(deps, call, values.subject ?? []);
    meta.subject = subject;
    const grant = await deps.credentials.addGrant(entry, {
      ...values,
      subject,
      grantedBy: caller.subject,
    });
    Object.assign(meta, { role: grant.role, expiresAt: grant.expiresAt });
    tellGrantee(deps, id, grant);
    return {
      result: await settle(deps, entry),
      message: `Shared with ${subject} ${describe(grant)}.`,
    };
  });
}

export function withdrawGrant(
  deps: Dependencies,
  call: Call,
  id: string,
  query: unknown,
): Promise<ClusterGrants> {
  const request = { id, eventId: 'grant-withdraw' };
  return withAccess(deps, call, request, async (entry, _, meta) => {
    const { subject } = parseInput(z.object({ subject: subjectSchema }), query);
    meta.subject = await deps.credentials.withdrawGrant(entry, subject);
    return {
      result: await settle(deps, entry),
      message: `The grant to ${meta.subject} was withdrawn.`,
    };
  });
}
