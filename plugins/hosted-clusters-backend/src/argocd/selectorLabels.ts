import {
  ANNOTATIONS,
  type KubeObject,
} from 'backstage-plugin-hosted-clusters-node/internal';
import type { HostedEntry, Hub } from '../fleet/types';
import { refOf } from '../kube/KubeClient';

const OWNER_NAMESPACE_LABEL = 'hosted-clusters/owner-namespace';
/** The keys that were last set here, so that a label goes when its source does and others' labels stay. */
const KEYS_ANNOTATION = 'hosted-clusters/selector-labels';

/** Labels that mean something to the portal or to Argo CD, which prunes what bears an application's `instance`. */
const RESERVED =
  /^(hosted-clusters\/|([^/]+\.)?argoproj\.io\/|app\.kubernetes\.io\/instance$)/;

/** The selector labels that need no profile. */
export function portalLabels({ cluster }: HostedEntry): Record<string, string> {
  // A label's value cannot hold an entity ref.
  const [, namespace, name] = cluster.owner?.split(/[:/]/) ?? [];
  return {
    ...(name && {
      [ANNOTATIONS.owner]: name,
      [OWNER_NAMESPACE_LABEL]: namespace,
    }),
    [ANNOTATIONS.profile]: cluster.profile ?? '',
  };
}

/** What an ApplicationSet can choose a cluster by. Owners set the cluster's labels, so those of the profile win. */
export function selectorLabels(
  entry: HostedEntry,
  ofProfile: Record<string, string> = {},
): Record<string, string> {
  const own = Object.entries(entry.hostedCluster.metadata.labels ?? {}).filter(
    ([key]) => !RESERVED.test(key),
  );
  return { ...Object.fromEntries(own), ...ofProfile, ...portalLabels(entry) };
}

/** A Secret's selector labels, except those that name its owner. It does not record which of them were the profile's. */
export function keptLabels({
  metadata: { labels = {}, annotations = {} },
}: KubeObject): Record<string, string> {
  const keys = annotations[KEYS_ANNOTATION]?.split(',') ?? [];
  return Object.fromEntries(
    Object.entries(labels).filter(
      ([key]) =>
        keys.includes(key) &&
        key !== ANNOTATIONS.owner &&
        key !== OWNER_NAMESPACE_LABEL,
    ),
  );
}

export function selectorAnnotations(
  labels: Record<string, string>,
): Record<string, string> {
  return { [KEYS_ANNOTATION]: Object.keys(labels).sort().join(',') };
}

/** Brings a Secret's labels in line. It needs no guest, so a transfer is followed also while that is down. */
export async function relabel(
  hub: Hub,
  secret: KubeObject,
  wanted: Record<string, string>,
): Promise<void> {
  const { uid, labels = {}, annotations = {} } = secret.metadata;
  const former = annotations[KEYS_ANNOTATION]?.split(',') ?? [];
  const changes = [...former, ...Object.keys(wanted)]
    .filter(key => labels[key] !== wanted[key])
    .map(key => [key, wanted[key] ?? null]);
  if (changes.length > 0) {
    await hub.client.patch(refOf(secret), {
      metadata: {
        uid,
        labels: Object.fromEntries(changes),
        annotations: selectorAnnotations(wanted),
      },
    });
  }
}
