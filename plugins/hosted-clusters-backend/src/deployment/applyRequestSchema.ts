import {
  APPLY_LIMITS,
  booleanSchema,
  manifestSchema,
  namespaceSchema,
} from 'backstage-plugin-hosted-clusters-common/internal';
import { z } from 'zod';

export const applyRequestSchema = z.strictObject({
  manifests: z
    .array(z.unknown(), 'Expected a list of Kubernetes objects.')
    .min(1, 'There is nothing to apply.')
    .max(
      APPLY_LIMITS.objects,
      `The limit is ${APPLY_LIMITS.objects} objects at once.`,
    )
    .pipe(z.array(manifestSchema)),
  namespace: z.preprocess(
    value =>
      (typeof value === 'string' ? value.trim().toLowerCase() : value) ||
      undefined,
    namespaceSchema.optional(),
  ),
  force: booleanSchema.optional(),
});
