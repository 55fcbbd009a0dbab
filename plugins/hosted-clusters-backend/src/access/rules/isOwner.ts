import { createPermissionRule } from '@backstage/plugin-permission-node';
import { z } from 'zod';
import { clusterResourceRef } from './clusterResourceRef';

export const isOwner = createPermissionRule({
  name: 'IS_OWNER',
  description: 'Allow clusters that are owned by one of the given groups',
  resourceRef: clusterResourceRef,
  paramsSchema: z.object({
    claims: z
      .array(z.string())
      .describe("Entity refs, usually the user's own ownership refs"),
  }),
  apply: ({ owner }, { claims }) =>
    claims.some(claim => claim.toLowerCase() === owner),
  toQuery: ({ claims }) => ({ key: 'owner', values: claims }),
});
