import type { Cluster, Health } from 'backstage-plugin-hosted-clusters-common';

/** Whether the backend would take this name for a pool that exists, and so scale that one instead of adding one. */
export function namesAPool(
  typed: string,
  cluster: Cluster,
  health?: Health,
): boolean {
  const name = typed.trim().toLowerCase();
  const { pools = {}, hostedClusterName = cluster.name } = cluster;
  const nodePools = [
    hostedClusterName,
    ...Object.values(pools).map(({ nodePool }) => nodePool),
    ...(health?.nodePools ?? []).map(pool => pool.name),
  ];
  return (
    Object.hasOwn(pools, name) ||
    nodePools.includes(name) ||
    nodePools.includes(`${hostedClusterName}-${name}`)
  );
}
