import { useApiHolder } from '@backstage/core-plugin-api';
import { lazy, Suspense, useEffect, useState, type ReactElement } from 'react';
import { catalogApiRef } from '@backstage/plugin-catalog-react';
import { useLocation } from 'react-router-dom';
import { hostedClustersApiRef } from '../api';
import { findClusterEntity } from './findClusterEntity';

const RESOURCE_PATH = /\/default\/resource\/([a-z0-9.-]+)(\/|$)/i;

const ToClusterPage = lazy(() =>
  import('./ToClusterPage').then(m => ({ default: m.ToClusterPage })),
);

/**
 * The catalog's page says "not found" and never looks again. For a cluster whose entity is a moment away, or has
 * gone with it, this leads to the plugin's own page.
 */
export function EntityFallback(): ReactElement | null {
  const apis = useApiHolder();
  const id = RESOURCE_PATH.exec(useLocation().pathname)?.[1].toLowerCase();
  const [missing, setMissing] = useState<string>();

  useEffect(() => {
    setMissing(undefined);
    const catalog = apis.get(catalogApiRef);
    const api = apis.get(hostedClustersApiRef);
    if (!id || !catalog || !api) {
      return undefined;
    }
    const abort = new AbortController();
    const check = async (): Promise<void> => {
      if (await findClusterEntity(catalog, id)) {
        return;
      }
      const { current, timeline } = await api.getOverview(id, {
        signal: abort.signal,
      });
      if (current || timeline.length > 0) {
        setMissing(id);
      }
    };
    // On any failure the catalog's own page stands, and reports it.
    check().catch(() => {});
    return () => abort.abort();
  }, [apis, id]);

  return id && id === missing ? (
    <Suspense>
      <ToClusterPage id={id} />
    </Suspense>
  ) : null;
}
