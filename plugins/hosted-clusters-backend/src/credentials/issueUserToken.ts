import { ConflictError, InputError, NotAllowedError } from '@backstage/errors';
import type { Identity } from 'backstage-plugin-hosted-clusters-common';
import { formatDuration } from 'backstage-plugin-hosted-clusters-common/internal';
import {
  readGrants,
  readRecord,
  type StoredGrant,
} from 'backstage-plugin-hosted-clusters-node/internal';
import {
  issueToken,
  MIN_TOKEN_LIFETIME_MS,
} from '../cluster/guest/serviceAccounts';
import { readLive } from '../cluster/patchLive';
import { requireHub } from '../cluster/requireHub';
import type { HostedEntry } from '../fleet/types';
import type { KubeClient } from '../kube/KubeClient';
import { grantFor } from './grants/grantsInForce';
import {
  HOUR_MS,
  LEAST_ROLE,
  requireAccess,
  termsOf,
  type GuestAccess,
} from './GuestAccess';
import {
  currentRoleOf,
  ensureUserAccount,
  issuedFor,
  issuedUnder,
  revokeOtherRoles,
  revokeUserAccounts,
} from './userAccounts';

export interface TokenRequest {
  caller: Identity;
  /** In milliseconds. */
  lifetime?: number;
}

export interface UserToken {
  /** The portal's own connection to the guest. */
  client: KubeClient;
  caData?: string;
  account: string;
  token: string;
  expiresAt: string;
}

/** The grant on which a caller enters. Owners and administrators need none. */
function requireGrant(
  access: GuestAccess,
  entry: HostedEntry,
  caller: Identity,
): StoredGrant | undefined {
  const { id, owner = '' } = entry.cluster;
  if (caller.administrator || caller.groups.includes(owner)) {
    return undefined;
  }
  const grant = grantFor(access, entry, caller);
  if (!grant) {
    throw new NotAllowedError(
      `Cluster ${id} is no longer shared with you. A member of ${owner} can share it again.`,
    );
  }
  return grant;
}

/** A revocation may have come and gone before the account was made. */
async function undoIfOvertaken(
  { fleet }: GuestAccess,
  { cluster, hostedCluster }: HostedEntry,
  client: KubeClient,
  { owner, grant }: { owner: string; grant?: string },
): Promise<void> {
  const live = await readLive(requireHub(fleet, cluster.hub), hostedCluster);
  if (!live || (readRecord(live).owner ?? '') !== owner) {
    await revokeUserAccounts(client, each => issuedUnder(each) === owner);
    throw new ConflictError(`Cluster ${cluster.id} has just changed hands.`);
  }
  if (grant && !readGrants(live).some(({ id }) => id === grant)) {
    await revokeUserAccounts(client, each => issuedFor(each) === grant);
    throw new ConflictError(`Your grant on ${cluster.id} has just ended.`);
  }
}

/** A token of the caller's own account in a guest, with the owners' role or that of the caller's grant. */
export async function issueUserToken(
  access: GuestAccess,
  entry: HostedEntry,
  request: TokenRequest,
): Promise<UserToken> {
  const { cluster } = entry;
  const terms = termsOf(access, entry);
  const longest = terms?.maxTokenLifetime ?? HOUR_MS;
  const { caller, lifetime = Math.min(HOUR_MS, longest) } = request;
  const grant = requireGrant(access, entry, caller);
  if (lifetime < MIN_TOKEN_LIFETIME_MS || lifetime > longest) {
    throw new InputError(
      `A token's lifetime on ${cluster.id} must be from ${formatDuration(MIN_TOKEN_LIFETIME_MS)} to ${formatDuration(longest)}.`,
    );
  }
  requireAccess(entry, caller);

  const { client, caData } = await access.fleet.guest(cluster.id);
  const { owner = '' } = cluster;
  const user = { subject: caller.subject, owner, grant: grant?.id };
  const role =
    (grant ?? terms)?.role ?? (await currentRoleOf(client, user)) ?? LEAST_ROLE;
  if (!grant) {
    // Binding the same account anew would give its old tokens the new role.
    await revokeOtherRoles(client, role, caller.subject);
  }
  const account = await ensureUserAccount(client, { ...user, role });
  // A token ends with its grant by itself too, as nearly as Kubernetes allows, in case the portal is down by then.
  const grantEnd = grant?.expiresAt ? Date.parse(grant.expiresAt) : Infinity;
  const left = grantEnd - access.now().getTime();
  const { token, expiresAt } = await issueToken(
    client,
    account,
    Math.max(MIN_TOKEN_LIFETIME_MS, Math.min(lifetime, left)),
  );
  await undoIfOvertaken(access, entry, client, user);
  return {
    client,
    caData,
    account: account.metadata.name,
    token,
    expiresAt: new Date(
      Math.min(Date.parse(expiresAt), grantEnd),
    ).toISOString(),
  };
}
