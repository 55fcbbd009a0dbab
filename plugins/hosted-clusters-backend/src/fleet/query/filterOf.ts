import type {
  Cluster,
  ClusterQuery,
} from 'backstage-plugin-hosted-clusters-common';

export interface Filter extends Pick<ClusterQuery, 'hub' | 'kind' | 'q'> {
  /** Any of these. An empty list matches nothing. */
  owners?: string[];
  expiresBefore?: Date;
}

export function filterOf(query: Filter): (cluster: Cluster) => boolean {
  const { hub, kind, expiresBefore } = query;
  const owners = query.owners?.map(owner => owner.toLowerCase());
  const text = query.q?.trim().toLowerCase();
  return cluster =>
    (!owners || owners.includes(cluster.owner ?? '')) &&
    (!hub || cluster.hub === hub) &&
    (!kind?.length || kind.includes(cluster.kind)) &&
    (!expiresBefore ||
      Date.parse(cluster.expiresAt ?? '') <= expiresBefore.getTime()) &&
    (!text ||
      [
        cluster.id,
        cluster.name,
        cluster.owner,
        cluster.profile,
        cluster.version ?? cluster.desiredVersion,
        cluster.rootFinding?.cause,
        cluster.rootFinding?.summary,
      ].some(field => field?.toLowerCase().includes(text)));
}
