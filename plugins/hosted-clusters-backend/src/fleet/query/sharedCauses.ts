import type {
  Cluster,
  SharedCause,
} from 'backstage-plugin-hosted-clusters-common';

/** The root causes that at least two clusters on one hub have, the commonest first. */
export function sharedCauses(clusters: Iterable<Cluster>): SharedCause[] {
  const causes = new Map<string, SharedCause & { quotedId: string }>();
  for (const { id, hub, rootFinding } of clusters) {
    // Two faults that nothing explains need have nothing in common.
    if (hub && rootFinding && rootFinding.cause !== 'unknown') {
      const { cause, summary } = rootFinding;
      const key = `${hub}/${cause}`;
      const known = causes.get(key);
      causes.set(key, {
        hub,
        cause,
        clusters: (known?.clusters ?? 0) + 1,
        // The same cluster is quoted on every replica.
        ...(known && known.quotedId < id
          ? { summary: known.summary, quotedId: known.quotedId }
          : { summary, quotedId: id }),
      });
    }
  }
  return [...causes]
    .filter(([, shared]) => shared.clusters > 1)
    .sort(
      ([keyA, a], [keyB, b]) =>
        b.clusters - a.clusters || keyA.localeCompare(keyB),
    )
    .map(([, { quotedId: _, ...shared }]) => shared);
}
