import {
  controlPlaneNamespace,
  managed,
  type GuestSettings,
  type KubeObject,
  type Manifest,
} from 'backstage-plugin-hosted-clusters-node/internal';
import type { HostedEntry } from '../fleet/types';
import type { ObjectRef, Stored } from '../kube/KubeClient';
import { selectorAnnotations, selectorLabels } from './selectorLabels';

export type ArgoCdSettings = NonNullable<GuestSettings['argoCd']>;

/** The ServiceAccount in the guest whose token Argo CD gets. */
export const ARGO_CD_ACCOUNT = 'argo-cd';

export const CLUSTER_UID_LABEL = 'hosted-clusters/cluster-uid';
const ACCOUNT_UID_ANNOTATION = 'hosted-clusters/account-uid';
export const ROTATE_AT_ANNOTATION = 'hosted-clusters/rotate-at';

/** `namespace` is Argo CD's. */
export function registrationRef(
  namespace: string,
  hostedCluster: { name: string; namespace?: string },
): ObjectRef {
  const name = `hosted-cluster-${controlPlaneNamespace(hostedCluster)}`;
  return { apiVersion: 'v1', kind: 'Secret', namespace, name };
}

/** The Secret's token, unless it is due for rotation, is unreadable, or is of an account that has since been deleted. */
export function currentToken(
  { metadata: { annotations = {} }, data }: Manifest,
  account: KubeObject,
  now: Date,
): { token: string; rotateAt: Date } | undefined {
  const rotateAt = new Date(annotations[ROTATE_AT_ANNOTATION]);
  const isCurrent =
    annotations[ACCOUNT_UID_ANNOTATION] === account.metadata.uid &&
    rotateAt > now;
  try {
    const { bearerToken } = JSON.parse(atob(Object(data).config));
    return isCurrent && bearerToken
      ? { token: bearerToken, rotateAt }
      : undefined;
  } catch {
    return undefined;
  }
}

/** The Secret by which Argo CD knows a cluster. */
export function registration(
  settings: ArgoCdSettings,
  entry: HostedEntry,
  access: {
    server: string;
    caData?: string;
    token: string;
    account: Stored<KubeObject>;
    rotateAt: Date;
  },
): Manifest {
  const { cluster, hostedCluster } = entry;
  const { apiVersion, kind, ...where } = registrationRef(
    settings.namespace,
    hostedCluster.metadata,
  );
  const labels = selectorLabels(entry, settings.labels);
  const fields = {
    name: cluster.id,
    server: access.server,
    ...(settings.project && { project: settings.project }),
    config: JSON.stringify({
      bearerToken: access.token,
      tlsClientConfig: { insecure: false, caData: access.caData },
    }),
  };
  return managed({
    apiVersion,
    kind,
    metadata: {
      ...where,
      labels: {
        ...labels,
        'argocd.argoproj.io/secret-type': 'cluster',
        [CLUSTER_UID_LABEL]: cluster.uid,
      },
      annotations: {
        ...selectorAnnotations(labels),
        [ACCOUNT_UID_ANNOTATION]: access.account.metadata.uid,
        [ROTATE_AT_ANNOTATION]: access.rotateAt.toISOString(),
      },
    },
    type: 'Opaque',
    data: Object.fromEntries(
      Object.entries(fields).map(([key, value]) => [
        key,
        Buffer.from(value).toString('base64'),
      ]),
    ),
  });
}
