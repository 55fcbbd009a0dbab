import type { Status } from 'backstage-plugin-hosted-clusters-common';

/** What may still be said of something whose news has stopped: a fault stands, good health does not. */
export function unconfirmed<T extends { status: Status }>(item: T): T {
  return item.status === 'healthy' ? { ...item, status: 'unknown' } : item;
}
