import type {
  ClusterSort,
  ClusterQuery,
} from 'backstage-plugin-hosted-clusters-common';
import { useLocation, useSearchParams } from 'react-router-dom';
import { STATUSES } from '../components/worstFirst';

export const PAGE_SIZE = 25;
const SOON = '24h';
const ORDERS: ClusterSort[] = [
  'status',
  'name',
  'owner',
  'hub',
  'version',
  'expiresAt',
];
const FILTERS = ['q', 'mine', 'owner', 'status', 'hub', 'expiring'] as const;

type Settings = Partial<
  Record<(typeof FILTERS)[number] | 'sort' | 'order', string>
>;

export interface FleetView {
  query: ClusterQuery;
  filtered: boolean;
  /** How many pages come before this one. */
  page: number;
  /** Changes filters or order, and returns to the first page. An empty value removes a setting. */
  set(settings: Settings): void;
  clear(): void;
  next(cursor: string): void;
  previous(): void;
}

/** The fleet page's filters, order and page, all kept in the URL. */
export function useFleetView(): FleetView {
  const [params, setParams] = useSearchParams();
  // A cursor leads only forwards, so the way back is kept with the history entry.
  const trail: string[] = useLocation().state?.trail ?? [];
  const get = (key: string): string | undefined => params.get(key) || undefined;
  const cursor = get('cursor');
  const page = cursor
    ? Math.max(1, Number.parseInt(get('page') ?? '', 10) - 1 || 1)
    : 0;

  function go(
    changes: Record<string, string | undefined>,
    options: { replace?: boolean; trail?: string[] } = {},
  ): void {
    const all = {
      ...Object.fromEntries(params),
      cursor: '',
      page: '',
      ...changes,
    };
    setParams(
      Object.entries(all).filter(([, value]) => value),
      { replace: options.replace, state: { trail: options.trail } },
    );
  }

  return {
    query: {
      kind: ['hosted', 'attached'],
      q: get('q'),
      mine: get('mine') === 'true' || undefined,
      owner: get('owner'),
      status: STATUSES.find(status => status === get('status')),
      hub: get('hub'),
      expiresWithin: get('expiring') === 'true' ? SOON : undefined,
      sort: ORDERS.find(order => order === get('sort')) ?? 'status',
      order: get('order') === 'desc' ? 'desc' : 'asc',
      limit: PAGE_SIZE,
      cursor,
    },
    filtered: FILTERS.some(get) || Boolean(cursor),
    page,
    set: settings =>
      go(settings, { replace: 'q' in settings && Boolean(get('q')) }),
    clear: () => go(Object.fromEntries(FILTERS.map(key => [key, '']))),
    next: to =>
      go(
        { cursor: to, page: String(page + 2) },
        { trail: cursor ? [...trail, cursor] : [] },
      ),
    previous: () =>
      go(trail.length > 0 ? { cursor: trail.at(-1), page: String(page) } : {}, {
        trail: trail.slice(0, -1),
      }),
  };
}
