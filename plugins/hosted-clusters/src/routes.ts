import {
  createExternalRouteRef,
  createRouteRef,
} from '@backstage/core-plugin-api';

export const CLUSTER_TAB_PATH = '/cluster';

export const rootRouteRef = createRouteRef({ id: 'hosted-clusters' });

export const templateRouteRef = createExternalRouteRef({
  id: 'hosted-clusters.template',
  params: ['namespace', 'templateName'],
  optional: true,
  defaultTarget: 'scaffolder.selectedTemplate',
});
