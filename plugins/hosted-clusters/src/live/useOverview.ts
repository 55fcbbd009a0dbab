import type {
  ClusterOverview,
  Health,
} from 'backstage-plugin-hosted-clusters-common';
import { useCallback, useEffect } from 'react';
import { unconfirmed } from './unconfirmed';
import { useLive, type Live, type Read } from './useLive';

const RETRY_MS = 10_000;

export type CurrentCluster = NonNullable<ClusterOverview['current']>;

function unconfirmedHealth(health: Health): Health {
  return {
    ...unconfirmed(health),
    operators: health.operators.map(unconfirmed),
    components: health.components?.map(unconfirmed),
    nodePools: health.nodePools?.map(unconfirmed),
    nodes: health.nodes?.map(unconfirmed),
  };
}

/** One cluster, live. While the hub or the backend is silent, nothing in it is healthy. */
export function useOverview(id: string): Live<ClusterOverview> {
  const live = useLive(
    useCallback<Read<ClusterOverview>>(
      (api, options) => api.getOverview(id, options),
      [id],
    ),
  );
  const { value, error, refresh } = live;
  const isPartial = Boolean(value?.outage);
  useEffect(() => {
    // No signal says that the database is back.
    const timer = isPartial ? setInterval(refresh, RETRY_MS) : undefined;
    return () => clearInterval(timer);
  }, [isPartial, refresh]);
  if (!value?.current || !(error || value.current.health.stale)) {
    return live;
  }
  const { cluster, health, actions } = value.current;
  const current = {
    cluster: unconfirmed(cluster),
    health: unconfirmedHealth(health),
    actions,
  };
  return { ...live, value: { ...value, current } };
}
