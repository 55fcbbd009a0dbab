import { useApi } from '@backstage/core-plugin-api';
import { catalogApiRef } from '@backstage/plugin-catalog-react';
import { useEffect, useState, type ReactElement } from 'react';
import { Navigate, useParams } from 'react-router-dom';
import { Page } from '../components/Page';
import { clusterIdsOf } from '../entities/clusterIdsOf';
import { findClusterEntity } from '../entities/findClusterEntity';
import { useLinks } from '../entities/useLinks';
import { ClusterView } from './ClusterView';

const LOOK_EVERY_MS = 1000;
// The catalog sends no signal. An entity comes within seconds; later, moving would only disturb the reader.
const LOOKS = 15;

function useHasEntity(id: string): boolean {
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

/** A cluster without the catalog around it. It gives way to the entity's tab when that appears. */
export function ClusterPage(): ReactElement {
  const { id = '' } = useParams();
  const links = useLinks();
  if (useHasEntity(id)) {
    return <Navigate replace to={links.cluster(id)} />;
  }
  return (
    <Page subtitle={id}>
      <ClusterView key={id} id={id} />
    </Page>
  );
}
