import {
  ANNOTATIONS,
  isManaged,
  MANAGED_LABEL,
  readAccessTerms,
  readGrants,
  readRecord,
  type HostedCluster,
  type KubeObject,
} from 'backstage-plugin-hosted-clusters-node/internal';
import type { ClusterTask, TaskContext } from '../cluster/ClusterTask';
import { CLUSTER_ROLE_BINDING } from '../cluster/guest/clusterRoleBinding';
import { guestIsUp, isDeleting } from '../cluster/guest/guestIsUp';
import { OWNERS_BINDING } from '../cluster/guest/ownersBinding';
import { patchLive } from '../cluster/patchLive';
import { recordOf } from '../cluster/recordOf';
import type { Fleet, FleetEntry } from '../fleet/types';
import type { KubeClient } from '../kube/KubeClient';
import { isKubeError } from '../kube/KubeError';
import { termsOf, type GuestAccess } from './GuestAccess';
import {
  countUsers,
  givesOtherRole,
  issuedFor,
  issuedUnder,
  revokeOtherRoles,
  revokeUserAccounts,
} from './userAccounts';

const grantIdsOf = (hostedCluster?: HostedCluster): string[] =>
  hostedCluster ? readGrants(hostedCluster).map(({ id }) => id) : [];

const recordedRoleOf = (hostedCluster?: HostedCluster): string | undefined =>
  hostedCluster?.metadata.annotations?.[ANNOTATIONS.access]
    ? readAccessTerms(hostedCluster)?.role
    : undefined;

const describeUsers = (count: number): string =>
  `${count} ${count === 1 ? 'user' : 'users'}`;

/** Whether an account or a binding was made under another owner, or for a grant that has gone. */
function isVoid(object: KubeObject, hostedCluster: HostedCluster): boolean {
  const { owner = '' } = recordOf(hostedCluster);
  const grant = issuedFor(object);
  return (
    (issuedUnder(object) ?? owner) !== owner ||
    (grant !== undefined && !grantIdsOf(hostedCluster).includes(grant))
  );
}

/** The first record of a profile's terms changes nothing. */
function changesRole(before: FleetEntry, after: FleetEntry): boolean {
  const former = recordedRoleOf(before.hostedCluster);
  return (
    former !== recordedRoleOf(after.hostedCluster) &&
    (former !== undefined || before.cluster.profile !== after.cluster.profile)
  );
}

function endsAccess(before: FleetEntry, after: FleetEntry): boolean {
  return (
    before.cluster.owner !== after.cluster.owner ||
    changesRole(before, after) ||
    grantIdsOf(before.hostedCluster).some(
      id => !grantIdsOf(after.hostedCluster).includes(id),
    )
  );
}

/** Resolves to the number of users who had entered under a former owner. */
async function revokeVoid(
  client: KubeClient,
  live: HostedCluster,
): Promise<number> {
  const { owner = '' } = recordOf(live);
  const ref = { ...CLUSTER_ROLE_BINDING, name: OWNERS_BINDING };
  const binding = await client.find(ref);
  if (binding && isManaged(binding) && issuedUnder(binding) !== owner) {
    await client.delete(ref, { uid: binding.metadata.uid });
  }
  const isFormer = (each: KubeObject): boolean => issuedUnder(each) !== owner;
  const accounts = await revokeUserAccounts(
    client,
    each => isFormer(each) || isVoid(each, live),
  );
  return countUsers(accounts.filter(isFormer));
}

/**
 * Revokes what was issued under any owner but the one that the hub now names, for a grant that it no longer has, or with
 * a role that owners no longer get. It runs when one of these changes, and once for each guest after a start, since they
 * may have changed in between.
 */
export function createRevocationTask({
  fleet,
  profile,
}: Pick<GuestAccess, 'profile'> & {
  fleet: Pick<Fleet, 'guest' | 'isUntried' | 'subscribe'>;
}): ClusterTask {
  /** By UID. A cluster that has not been checked since the start is absent. */
  const owners = new Map<string, 'checked' | 'changed'>();
  fleet.subscribe(({ before, after }) => {
    const uid = before?.cluster.uid;
    if (uid && uid !== after?.cluster.uid) {
      owners.delete(uid);
    } else if (uid && after && endsAccess(before, after)) {
      owners.set(uid, 'changed');
    }
  });

  /** One read in the guest, which spares the hub for the many clusters in which nothing has changed. */
  async function hasVoidBindings({ entry }: TaskContext): Promise<boolean> {
    try {
      const { client } = await fleet.guest(entry.cluster.id);
      const bindings = await client.list(CLUSTER_ROLE_BINDING, {
        labelSelector: `${MANAGED_LABEL}=true`,
      });
      const role = termsOf({ profile }, entry)?.role;
      return bindings.some(
        each =>
          isVoid(each, entry.hostedCluster) ||
          (role !== undefined && givesOtherRole(each, role)),
      );
    } catch (error) {
      // The portal issues nothing in a guest that it may not enter.
      if (isKubeError(error, 'forbidden')) {
        return false;
      }
      throw error;
    }
  }

  async function revoke({ hub, entry, note }: TaskContext): Promise<void> {
    const role = termsOf({ profile }, entry)?.role;
    let revoked = 0;
    let withOtherRole = 0;
    try {
      // The mark is lifted only from the object that was acted on, so a second transfer is not lost.
      await patchLive(hub, entry.hostedCluster, async live => {
        const { revocationPending } = readRecord(live);
        if (live.status?.kubeconfig?.name) {
          const { client } = await fleet.guest(entry.cluster.id);
          revoked += await revokeVoid(client, live);
          if (role !== undefined) {
            withOtherRole += countUsers(await revokeOtherRoles(client, role));
          }
        }
        return revocationPending
          ? { record: { revocationPending: null } }
          : undefined;
      });
    } catch (error) {
      await patchLive(hub, entry.hostedCluster, live =>
        readRecord(live).revocationPending
          ? undefined
          : { record: { revocationPending: 'true' } },
      );
      throw error;
    }
    if (revoked > 0) {
      await note({
        type: 'credentials',
        message: `Revoked the tokens of ${describeUsers(revoked)} from before the change of owner.`,
      });
    }
    if (withOtherRole > 0) {
      await note({
        type: 'credentials',
        message: `Revoked the tokens of ${describeUsers(withOtherRole)}, since the owners' role is now ${role}. A new kubeconfig has that role.`,
      });
    }
  }

  return {
    name: 'revocation',

    isDue({ entry, record }: TaskContext): boolean {
      const state = owners.get(entry.cluster.uid);
      if (record.revocationPending || state === 'changed') {
        return !isDeleting(entry) || guestIsUp(entry);
      }
      return !state && guestIsUp(entry) && !fleet.isUntried(entry.cluster.id);
    },

    async run(context: TaskContext): Promise<void> {
      const { uid } = context.entry.cluster;
      const state = owners.get(uid);
      // Set first, so that a change of owner during the run is acted on in the next.
      owners.set(uid, 'checked');
      try {
        if (
          context.record.revocationPending ||
          state === 'changed' ||
          (await hasVoidBindings(context))
        ) {
          await revoke(context);
        }
      } catch (error) {
        if (state === 'changed') {
          owners.set(uid, state);
        } else if (owners.get(uid) === 'checked') {
          owners.delete(uid);
        }
        throw error;
      }
    },
  };
}
