import { createHash, randomUUID } from 'node:crypto';
import {
  ANNOTATIONS,
  GUEST_NAMESPACE,
  isManaged,
  MANAGED_LABEL,
  type KubeObject,
} from 'backstage-plugin-hosted-clusters-node/internal';
import { CLUSTER_ROLE_BINDING } from '../cluster/guest/clusterRoleBinding';
import { refOf, type KubeClient } from '../kube/KubeClient';
import {
  ensureAccount,
  ensureNamespace,
  SERVICE_ACCOUNT,
} from '../cluster/guest/serviceAccounts';

const USER_LABEL = 'hosted-clusters/user-account';
const labelSelector = `${MANAGED_LABEL}=true,${USER_LABEL}=true`;
const SUBJECT_ANNOTATION = 'hosted-clusters/subject';
const GRANT_ANNOTATION = 'hosted-clusters/grant';
/** Apart from the owners' accounts, so that rights given to the group of their namespace do not reach a grant's. */
const GRANTS_NAMESPACE = 'hosted-clusters-grants';
/**
 * On our namespace; each revocation changes it, and with it the names of later accounts. An API server remembers a
 * good token for some seconds, in which a new account of the old name would give it its rights back.
 */
const SERIES_ANNOTATION = 'hosted-clusters/account-series';

/** Readable in an audit log, and distinct for subjects that read alike. */
export function accountName(subject: string, ...context: string[]): string {
  const readable = subject
    .toLowerCase()
    .replace(':default/', ':')
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 48)
    .replace(/^-|-$/g, '');
  const hash = createHash('sha256')
    .update(JSON.stringify([subject, ...context]))
    .digest('hex');
  return `${readable || 'caller'}-${hash.slice(0, 12)}`;
}

/** One user's ServiceAccount, under one owner. With `grant`, it is for that grant's id alone. */
export async function ensureUserAccount(
  client: KubeClient,
  user: { subject: string; owner: string; role: string; grant?: string },
): Promise<KubeObject> {
  const { subject, owner, role, grant } = user;
  const namespace = grant ? GRANTS_NAMESPACE : GUEST_NAMESPACE;
  const { metadata } = await ensureNamespace(client, namespace);
  const series = metadata.annotations?.[SERIES_ANNOTATION] ?? '';
  return ensureAccount(
    client,
    {
      name: accountName(subject, owner, series + (grant ?? '')),
      namespace,
      labels: { [USER_LABEL]: 'true' },
      annotations: {
        [SUBJECT_ANNOTATION]: subject,
        [ANNOTATIONS.owner]: owner,
        ...(grant && { [GRANT_ANNOTATION]: grant }),
      },
    },
    role,
  );
}

/** The id of the grant that an account or its binding was made for. */
export function issuedFor(object: KubeObject): string | undefined {
  return object.metadata.annotations?.[GRANT_ANNOTATION];
}

export function issuedUnder(object: KubeObject): string | undefined {
  return object.metadata.annotations?.[ANNOTATIONS.owner];
}

/** The role that a user was last given under this owner, unless it has been revoked. */
export async function currentRoleOf(
  client: KubeClient,
  { subject, owner }: { subject: string; owner: string },
): Promise<string | undefined> {
  const bindings = await client.list<
    KubeObject & { roleRef: { name: string } }
  >(CLUSTER_ROLE_BINDING, { labelSelector });
  return bindings.find(
    each =>
      issuedUnder(each) === owner &&
      !issuedFor(each) &&
      each.metadata.annotations?.[SUBJECT_ANNOTATION] === subject,
  )?.roleRef.name;
}

/** Whether a binding gives an owner's or an administrator's account another role than this one. */
export function givesOtherRole(binding: KubeObject, role: string): boolean {
  return (
    binding.metadata.labels?.[USER_LABEL] === 'true' &&
    !issuedFor(binding) &&
    Object(binding).roleRef?.name !== role
  );
}

/** One user can have had several accounts. */
export function countUsers(accounts: KubeObject[]): number {
  return new Set(
    accounts.map(({ metadata }) => metadata.annotations?.[SUBJECT_ANNOTATION]),
  ).size;
}

async function beginSeries(client: KubeClient, name: string): Promise<void> {
  const ref = { apiVersion: 'v1', kind: 'Namespace', name };
  const namespace = await client.find(ref);
  if (namespace && isManaged(namespace)) {
    await client.patch(ref, {
      metadata: { annotations: { [SERIES_ANNOTATION]: randomUUID() } },
    });
  }
}

/** Deletes users' accounts, which voids their tokens, and resolves to them. */
export async function revokeUserAccounts(
  client: KubeClient,
  chosen: (object: KubeObject) => boolean = () => true,
): Promise<KubeObject[]> {
  const lists = await Promise.all([
    // Bindings go first, since their loss is felt at once.
    client.list(CLUSTER_ROLE_BINDING, { labelSelector }),
    ...[GUEST_NAMESPACE, GRANTS_NAMESPACE].map(namespace =>
      client.list(SERVICE_ACCOUNT, { namespace, labelSelector }),
    ),
  ]);
  const doomed = lists.flat().filter(chosen);
  for (const namespace of new Set(
    doomed.map(each => (issuedFor(each) ? GRANTS_NAMESPACE : GUEST_NAMESPACE)),
  )) {
    await beginSeries(client, namespace);
  }
  for (const object of doomed) {
    await client.delete(refOf(object), { uid: object.metadata.uid });
  }
  return doomed.filter(({ kind }) => kind === SERVICE_ACCOUNT.kind);
}

/** Revokes the owners' and administrators' accounts that have another role than this one, or only those of `subject`, and resolves to them. */
export async function revokeOtherRoles(
  client: KubeClient,
  role: string,
  subject?: string,
): Promise<KubeObject[]> {
  const bindings = await client.list<
    KubeObject & { subjects?: { name: string }[] }
  >(CLUSTER_ROLE_BINDING, { labelSelector });
  const names = bindings
    .filter(each => givesOtherRole(each, role))
    .filter(
      ({ metadata }) =>
        !subject || metadata.annotations?.[SUBJECT_ANNOTATION] === subject,
    )
    .flatMap(({ metadata, subjects = [] }) => [metadata, ...subjects])
    .map(({ name }) => name);
  return names.length > 0
    ? revokeUserAccounts(client, each => names.includes(each.metadata.name))
    : [];
}
