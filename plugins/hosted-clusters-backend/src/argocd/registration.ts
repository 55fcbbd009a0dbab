import {
  ANNOTATIONS,
  controlPlaneNamespace,
  managed,
  type GuestSettings,
  type KubeObject,
  type Manifest,
} from 'backstage-plugin-hosted-clusters-node/internal';
import type { Cluster } from 'backstage-plugin-hosted-clusters-common';
import type { ObjectRef } from '../kube/KubeClient';

export type ArgoCdSettings = NonNullable<GuestSettings['argoCd']>;

export const CLUSTER_UID_LABEL = 'hosted-clusters/cluster-uid';
const ACCOUNT_UID_ANNOTATION = 'hosted-clusters/account-uid';
const ROTATE_AT_ANNOTATION = 'hosted-clusters/rotate-at';

export function registrationRef(
  { namespace }: ArgoCdSettings,
  cluster: { name: string; namespace?: string },
): ObjectRef {
  const name = `hosted-cluster-${controlPlaneNamespace(cluster)}`;
  return { apiVersion: 'v1', kind: 'Secret', namespace, name };
}

/** When the Secret's token is to be replaced: at once, if it is of an account that has since been deleted. */
export function rotationTime(
  secret: KubeObject | undefined,
  account: KubeObject,
): number {
  const annotations = secret?.metadata.annotations ?? {};
  return annotations[ACCOUNT_UID_ANNOTATION] === account.metadata.uid
    ? Date.parse(annotations[ROTATE_AT_ANNOTATION]) || 0
    : 0;
}

/** The Secret by which Argo CD knows a cluster. */
export function registration(
  settings: ArgoCdSettings,
  cluster: Cluster,
  access: {
    server: string;
    caData?: string;
    token: string;
    account: KubeObject;
    rotateAt: Date;
  },
): Manifest {
  const { apiVersion, kind, ...where } = registrationRef(settings, cluster);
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
        ...settings.labels,
        'argocd.argoproj.io/secret-type': 'cluster',
        [ANNOTATIONS.profile]: cluster.profile ?? '',
        [CLUSTER_UID_LABEL]: cluster.uid ?? '',
      },
      annotations: {
        [ACCOUNT_UID_ANNOTATION]: access.account.metadata.uid ?? '',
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
