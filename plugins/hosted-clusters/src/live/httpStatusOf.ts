import { HostedClustersError } from 'backstage-plugin-hosted-clusters-common';

/** Absent when the backend did not answer at all. */
export function httpStatusOf(error: unknown): number | undefined {
  return error instanceof HostedClustersError ? error.status : undefined;
}

export function isForbidden(error: unknown): boolean {
  const status = httpStatusOf(error);
  return status === 401 || status === 403;
}
