import type { Cluster } from 'backstage-plugin-hosted-clusters-common';

export const GOALS = ['running', 'healthy', 'sleeping', 'deleted'] as const;

export type Goal = (typeof GOALS)[number];

export function hasReached(goal: Goal, cluster: Cluster | undefined): boolean {
  if (!cluster || goal === 'deleted') {
    return !cluster && goal === 'deleted';
  }
  if (cluster.stale && !cluster.onlyGuestIsStale) {
    return false;
  }
  return goal === 'healthy'
    ? cluster.phase === 'running' && cluster.status === 'healthy'
    : cluster.phase === goal;
}
