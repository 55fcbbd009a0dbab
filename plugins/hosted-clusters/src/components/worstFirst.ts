import type { Status } from 'backstage-plugin-hosted-clusters-common';

export const STATUSES: Status[] = [
  'unavailable',
  'degraded',
  'unknown',
  'progressing',
  'healthy',
];

export function worstFirst<T extends { name: string; status: Status }>(
  items: T[],
): T[] {
  return [...items].sort(
    (a, b) =>
      STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status) ||
      a.name.localeCompare(b.name),
  );
}
