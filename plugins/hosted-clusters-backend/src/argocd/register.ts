import type { Manifest } from 'backstage-plugin-hosted-clusters-node/internal';
import type { TaskContext } from '../cluster/ClusterTask';
import { contains } from '../cluster/guest/contains';
import { assertOurs } from '../cluster/guest/ensureObject';
import {
  ensureAccount,
  ensureNamespace,
  issueToken,
} from '../cluster/guest/serviceAccounts';
import type { Fleet } from '../fleet/types';
import {
  ARGO_CD_ACCOUNT,
  currentToken,
  registration,
  registrationRef,
  type ArgoCdSettings,
} from './registration';

/**
 * Writes a cluster's Secret with a token that works, and resolves to the time of the next rotation. With `dryRun`, the
 * hub only says whether it would take the Secret.
 */
export async function register(
  fleet: Pick<Fleet, 'guest'>,
  { hub, entry, now, note }: TaskContext,
  settings: ArgoCdSettings,
  { dryRun = false }: { dryRun?: boolean } = {},
): Promise<number> {
  const { role, tokenLifetime, namespace } = settings;
  const secret = await hub.client.find<Manifest>(
    registrationRef(namespace, entry.hostedCluster.metadata),
  );
  if (secret) {
    assertOurs(secret);
  }
  const { client, caData } = await fleet.guest(entry.cluster.id);
  await ensureNamespace(client);
  const account = await ensureAccount(client, { name: ARGO_CD_ACCOUNT }, role);
  let access = secret && currentToken(secret, account, now);
  if (!access) {
    const { token, expiresAt } = await issueToken(
      client,
      account,
      tokenLifetime,
    );
    // Half way, which leaves the other half for an outage of the portal.
    const life = Date.parse(expiresAt) - Date.now();
    access = { token, rotateAt: new Date(now.getTime() + life / 2) };
  }
  // The guest's address and CA can change between two tokens, and Argo CD's own UI and CLI write this Secret too.
  const wanted = registration(settings, entry, {
    ...access,
    server: client.server,
    caData,
    account,
  });
  const hasFormerProject = !settings.project && Object(secret?.data).project;
  if (hasFormerProject || !contains(secret, wanted)) {
    await hub.client.apply(wanted, { dryRun });
  }
  if (!secret && !dryRun) {
    const message = `Registered with Argo CD in namespace ${namespace}, as ${role}.`;
    await note({ type: 'credentials', message });
  }
  return access.rotateAt.getTime();
}
