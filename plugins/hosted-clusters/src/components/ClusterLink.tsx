import { Link } from '@backstage/ui';
import type { Cluster } from 'backstage-plugin-hosted-clusters-common';
import type { ReactElement } from 'react';
import { useLinks } from '../entities/useLinks';

export function ClusterLink(props: {
  cluster: Pick<Cluster, 'id' | 'name'>;
}): ReactElement {
  const { id, name } = props.cluster;
  return (
    <Link standalone weight="bold" href={useLinks().cluster(id)}>
      {name}
    </Link>
  );
}
