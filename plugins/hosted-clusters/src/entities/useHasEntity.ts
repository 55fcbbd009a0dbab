import { useApi } from '@backstage/core-plugin-api';
import { catalogApiRef } from '@backstage/plugin-catalog-react';
import { useEffect, useState } from 'react';
import { clusterIdsOf } from './clusterIdsOf';
import { findClusterEntity } from './findClusterEntity';

const LOOK_EVERY_MS = 1000;
// The catalog sends no signal. An entity comes within seconds; later, moving would only disturb the reader.
const LOOKS = 15;

/** Turns true when a cluster's entity appears in the catalog. */
export function useHasEntity(id: string): boolean {
  const catalog = useApi(catalogApiRef);
  const [found, setFound] = useState<string>();
  useEffect(() => {
    let stopped = false;
    const look = async (): Promise<void> => {
      for (let count = 0; count < LOOKS && !stopped; count++) {
        const entity = document.hidden
          ? undefined
          : await findClusterEntity(catalog, id).catch(() => undefined);
        if (clusterIdsOf(entity).includes(id)) {
          setFound(id);
          return;
        }
        await new Promise(resolve => setTimeout(resolve, LOOK_EVERY_MS));
      }
    };
    look();
    return () => {
      stopped = true;
    };
  }, [catalog, id]);
  return found === id;
}
