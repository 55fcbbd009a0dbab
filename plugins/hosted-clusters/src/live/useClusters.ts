import type {
  ClusterPage,
  ClusterQuery,
} from 'backstage-plugin-hosted-clusters-common';
import { useCallback } from 'react';
import { unconfirmed } from './unconfirmed';
import { useLive, type Live, type Read } from './useLive';

/** A page of the fleet, live. While the backend is silent, nothing in it is healthy. */
export function useClusters(query: ClusterQuery): Live<ClusterPage> {
  const key = JSON.stringify(query);
  const live = useLive(
    useCallback<Read<ClusterPage>>(
      (api, options) => api.listClusters(JSON.parse(key), options),
      [key],
    ),
  );
  if (!live.value || !live.error) {
    return live;
  }
  const { items, counts } = live.value;
  const unknown = counts.unknown + counts.healthy;
  return {
    ...live,
    value: {
      ...live.value,
      items: items.map(unconfirmed),
      counts: { ...counts, healthy: 0, unknown },
    },
  };
}
