import type { ReactElement } from 'react';
import { Navigate, useParams } from 'react-router-dom';
import { Page } from '../components/Page';
import { useHasEntity } from '../entities/useHasEntity';
import { useLinks } from '../entities/useLinks';
import { ClusterView } from './ClusterView';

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
