import {
  EVIDENCE_KINDS,
  type KubeObject,
} from 'backstage-plugin-hosted-clusters-node/internal';
import { isFields, type Fields } from './Fields';

const API_VERSIONS = new Map([
  ['HostedCluster', 'hypershift.openshift.io/v1beta1'],
  ['NodePool', 'hypershift.openshift.io/v1beta1'],
  ['ClusterOperator', 'config.openshift.io/v1'],
  ['ClusterVersion', 'config.openshift.io/v1'],
  ['MultiClusterEngine', 'multicluster.openshift.io/v1'],
  ...EVIDENCE_KINDS.map(({ kind, apiVersion }) => [kind, apiVersion] as const),
]);

const lettersOf = (kind: string): string =>
  kind
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^a-z]/g, '');

const KINDS = new Map(
  [...API_VERSIONS.keys()].map(kind => [lettersOf(kind), kind]),
);

/**
 * The object with its apiVersion, kind and name, if it is one. The API leaves the first two out of the items of a typed
 * list, such as a PodList; a paste may lose its first line; and a person may type a kind as `oc` takes it.
 */
export function identify(
  value: Fields,
  list: Fields,
): KubeObject | 'nameless' | undefined {
  const typed = String(
    value.kind || String(list.kind ?? '').replace(/List$/, ''),
  );
  const kind = API_VERSIONS.has(typed)
    ? typed
    : (KINDS.get(lettersOf(typed)) ?? typed);
  const apiVersion =
    value.apiVersion ||
    (!value.kind && list.apiVersion) ||
    API_VERSIONS.get(kind);
  const metadata = isFields(value.metadata) ? value.metadata : {};
  const { name } = metadata;
  if (!kind || typeof apiVersion !== 'string') {
    return undefined;
  }
  if (typeof name !== 'string' && typeof name !== 'number') {
    return API_VERSIONS.has(kind) && isFields(value.status)
      ? 'nameless'
      : undefined;
  }
  return Object.assign(value, {
    apiVersion,
    kind,
    metadata: Object.assign(metadata, { name: String(name) }),
  });
}
