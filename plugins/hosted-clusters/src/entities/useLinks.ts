import { parseEntityRef } from '@backstage/catalog-model';
import { useRouteRef } from '@backstage/core-plugin-api';
import { entityRouteRef } from '@backstage/plugin-catalog-react';
import { CLUSTER_TAB_PATH, rootRouteRef, templateRouteRef } from '../routes';

export interface Links {
  fleet: string;
  /** Absent in an app without the scaffolder. */
  create?: string;
  cluster(id: string): string;
  group(ref: string): string;
}

export function useLinks(): Links {
  const entity = useRouteRef(entityRouteRef);
  const fleet = useRouteRef(rootRouteRef);
  const template = useRouteRef(templateRouteRef);
  return {
    fleet: fleet(),
    create: template?.({
      namespace: 'default',
      templateName: 'create-hosted-cluster',
    }),
    cluster: name =>
      entity({ namespace: 'default', kind: 'resource', name }) +
      CLUSTER_TAB_PATH,
    group: ref => entity(parseEntityRef(ref, { defaultKind: 'group' })),
  };
}
