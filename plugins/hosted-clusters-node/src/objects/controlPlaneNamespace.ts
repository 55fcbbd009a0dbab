/** The namespace in which HyperShift runs a cluster's control plane. Different clusters can map to the same one. */
export function controlPlaneNamespace(cluster: {
  namespace?: string;
  name: string;
}): string {
  return `${cluster.namespace}-${cluster.name.replaceAll('.', '-')}`;
}
