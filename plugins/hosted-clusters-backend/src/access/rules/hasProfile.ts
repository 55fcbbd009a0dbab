import { createPermissionRule } from '@backstage/plugin-permission-node';
import { z } from 'zod';
import { clusterResourceRef } from './clusterResourceRef';

export const hasProfile = createPermissionRule({
  name: 'HAS_PROFILE',
  description: 'Allow clusters that were made with one of the given profiles',
  resourceRef: clusterResourceRef,
  paramsSchema: z.object({
    profiles: z.array(z.string()).describe('Names of profiles'),
  }),
  apply: ({ profile }, { profiles }) => profiles.some(name => name === profile),
  toQuery: ({ profiles }) => ({ key: 'profile', values: profiles }),
});
