/** One paste that points `oc` and `kubectl` in a POSIX shell at a cluster, and leaves the user's own kubeconfig alone. */
export function loginCommand(kubeconfig: string): string {
  const quoted = `'${kubeconfig.replace(/'/g, `'\\''`)}'`;
  return `export KUBECONFIG="$(mktemp)" && printf %s ${quoted} > "$KUBECONFIG" && kubectl auth whoami`;
}
