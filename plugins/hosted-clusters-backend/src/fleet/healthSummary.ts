import type { Cluster, Health } from 'backstage-plugin-hosted-clusters-common';

/** What a `Cluster` repeats of its health. */
export function healthSummary(
  health: Health,
): Pick<
  Cluster,
  | 'status'
  | 'stale'
  | 'staleSince'
  | 'onlyGuestIsStale'
  | 'rootFinding'
  | 'waitingFor'
> {
  const root = health.findings.find(({ severity }) => severity !== 'info');
  return {
    status: health.status,
    stale: health.stale,
    staleSince: health.staleSince,
    onlyGuestIsStale: health.onlyGuestIsStale,
    rootFinding: root && {
      cause: root.cause,
      severity: root.severity,
      summary: root.summary,
      fixableBy: root.fixableBy,
    },
    waitingFor: health.waitingFor,
  };
}
