import type { ClusterPage } from 'backstage-plugin-hosted-clusters-common';
import { LRUCache } from 'lru-cache';
import { type ParsedQuery, queryFleet } from '../queryFleet';
import type { Fleet } from '../types';

const pages = new WeakMap<
  Fleet,
  LRUCache<string, { revision: number; page: ClusterPage }>
>();

/** A page for a caller who may see every cluster. All open pages ask after the same signal, and share one pass. */
export function recentPage(fleet: Fleet, query: ParsedQuery): ClusterPage {
  const recent = pages.get(fleet) ?? new LRUCache({ max: 100 });
  pages.set(fleet, recent);
  const key = JSON.stringify(query);
  let known = recent.get(key);
  if (known?.revision !== fleet.revision) {
    known = { revision: fleet.revision, page: queryFleet(fleet, query) };
    recent.set(key, known);
  }
  return known.page;
}
