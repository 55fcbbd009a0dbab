import { createPermissionRule } from '@backstage/plugin-permission-node';
import { z } from 'zod';
import { clusterResourceRef } from './clusterResourceRef';

export const onHub = createPermissionRule({
  name: 'ON_HUB',
  description: 'Allow the given hubs and the clusters on them',
  resourceRef: clusterResourceRef,
  paramsSchema: z.object({
    hubs: z.array(z.string()).describe('Names of hubs'),
  }),
  apply: ({ hub }, { hubs }) => hubs.some(name => name === hub),
  toQuery: ({ hubs }) => ({ key: 'hub', values: hubs }),
});
