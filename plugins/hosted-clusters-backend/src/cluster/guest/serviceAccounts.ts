import { ConflictError } from '@backstage/errors';
import {
  ANY_NODE,
  GUEST_NAMESPACE,
  isManaged,
  managed,
  type KubeKind,
  type KubeObject,
  type ObjectMeta,
} from 'backstage-plugin-hosted-clusters-node/internal';
import {
  CLUSTER_ROLE,
  CLUSTER_ROLE_BINDING,
  clusterRoleBinding,
} from './clusterRoleBinding';
import { ensureObject } from './ensureObject';
import { refOf, type KubeClient, type Stored } from '../../kube/KubeClient';
import { KubeError } from '../../kube/KubeError';

export const SERVICE_ACCOUNT: KubeKind = {
  apiVersion: 'v1',
  kind: 'ServiceAccount',
};

/** The least that an API server accepts. */
export const MIN_TOKEN_LIFETIME_MS = 600_000;

const bindingName = (account: string): string => `hosted-clusters:${account}`;

export async function ensureNamespace(
  client: KubeClient,
  name: string = GUEST_NAMESPACE,
): Promise<KubeObject> {
  const kind = { apiVersion: 'v1', kind: 'Namespace' };
  // An apply would take off what the bootstrap, which has the same field manager, has put on it.
  const existing = await client.find({ ...kind, name });
  if (existing && isManaged(existing)) {
    return existing;
  }
  const { live } = await ensureObject(
    client,
    managed({ ...kind, metadata: { name, annotations: ANY_NODE } }),
  );
  return live;
}

/** Makes sure of a ServiceAccount in a namespace of ours, which must exist, and of its one role. */
export async function ensureAccount(
  client: KubeClient,
  { namespace = GUEST_NAMESPACE, ...metadata }: ObjectMeta,
  role: string,
): Promise<Stored<KubeObject>> {
  if (!(await client.find({ ...CLUSTER_ROLE, name: role }))) {
    throw new ConflictError(
      `The cluster has no ClusterRole ${role}, which its profile names. An administrator must add the role or change the profile.`,
    );
  }
  const { name } = metadata;
  const { live } = await ensureObject(
    client,
    managed({
      ...SERVICE_ACCOUNT,
      metadata: { ...metadata, namespace },
      automountServiceAccountToken: false,
    }),
  );
  await ensureObject(
    client,
    clusterRoleBinding({ ...metadata, name: bindingName(name) }, role, {
      kind: SERVICE_ACCOUNT.kind,
      namespace,
      name,
    }),
  );
  return live;
}

/** Deletes an account in the portal's namespace, which voids its tokens, and its binding. What is not marked as ours stays. */
export async function removeAccount(
  client: KubeClient,
  name: string,
): Promise<void> {
  for (const ref of [
    { ...CLUSTER_ROLE_BINDING, name: bindingName(name) },
    { ...SERVICE_ACCOUNT, namespace: GUEST_NAMESPACE, name },
  ]) {
    const live = await client.find(ref);
    if (live && isManaged(live)) {
      await client.delete(ref, { uid: live.metadata.uid });
    }
  }
}

/** The server may shorten the lifetime, so `expiresAt` is its word. */
export async function issueToken(
  client: KubeClient,
  account: KubeObject,
  lifetimeMs: number,
): Promise<{ token: string; expiresAt: string }> {
  const { status } = await client.post<{
    status?: { token?: string; expirationTimestamp?: string };
  }>(refOf(account), 'token', {
    apiVersion: 'authentication.k8s.io/v1',
    kind: 'TokenRequest',
    spec: { expirationSeconds: Math.floor(lifetimeMs / 1000) },
  });
  if (!status?.token || !status.expirationTimestamp) {
    throw new KubeError('The cluster answered without a token.', 'failed');
  }
  return {
    token: status.token,
    expiresAt: new Date(status.expirationTimestamp).toISOString(),
  };
}
