import type {
  Cluster,
  Finding,
  Health,
} from 'backstage-plugin-hosted-clusters-common';

export function rootCause(health: Health): Finding | undefined {
  return health.findings.find(({ severity }) => severity !== 'info');
}

export function describeCause({
  cause,
  confidence,
  summary,
  remedy,
}: Finding): string {
  return `${confidence === 'likely' ? 'Likely cause' : 'Cause'} (${cause}): ${summary} ${remedy}`;
}

/** Where a cluster stands, one fact a line. */
export function describeProgress(cluster: Cluster, health: Health): string[] {
  const cause = rootCause(health);
  return [
    `${cluster.id} is ${cluster.phase}, and its status is ${health.status}`,
    ...(health.stale ? ['Data from the cluster has stopped arriving'] : []),
    ...(health.stages ?? [])
      .filter(({ state }) => state !== 'pending')
      .map(
        ({ state, title }) =>
          `${state === 'done' ? 'Done' : 'Under way'}: ${title}`,
      ),
    ...(health.waitingFor ?? []).map(
      ({ object, detail }) => `Waiting for ${object}: ${detail}`,
    ),
    ...(cause ? [describeCause(cause)] : []),
  ];
}
