import { useEntity } from '@backstage/plugin-catalog-react';
import type { ReactElement } from 'react';
import { clusterIdsOf } from '../entities/clusterIdsOf';
import { ClusterView } from './ClusterView';

export function ClusterTab(): ReactElement {
  const { entity } = useEntity();
  const [id = entity.metadata.name] = clusterIdsOf(entity);
  return <ClusterView key={id} id={id} onEntityPage />;
}
