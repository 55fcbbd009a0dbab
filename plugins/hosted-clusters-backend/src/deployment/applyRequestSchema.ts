import {
  APPLY_LIMITS,
  booleanSchema,
} from 'backstage-plugin-hosted-clusters-common/internal';
import { z } from 'zod';

const text = (pattern: RegExp, expected: string): z.ZodString =>
  z.string(`Expected ${expected}.`).regex(pattern, `Expected ${expected}.`);

const namespace = text(
  /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/,
  "a namespace's name, of lower-case letters, digits and hyphens",
);

// Each of these becomes a part of a URL.
const manifest = z.looseObject({
  apiVersion: text(
    /^([a-z0-9][a-z0-9.-]{0,252}\/)?[a-z0-9]{1,63}$/,
    'an API version, such as apps/v1',
  ),
  kind: text(/^[A-Za-z][A-Za-z0-9-]{0,62}$/, 'a kind, such as Deployment'),
  metadata: z.looseObject({
    name: text(
      /^(?!\.\.?$)[^\s/%]{1,253}$/,
      'a name. An apply cannot use generateName',
    ),
    namespace: z.preprocess(value => value || undefined, namespace.optional()),
  }),
});

export const applyRequestSchema = z.strictObject({
  manifests: z
    .array(z.unknown(), 'Expected a list of Kubernetes objects.')
    .min(1, 'There is nothing to apply.')
    .max(
      APPLY_LIMITS.objects,
      `The limit is ${APPLY_LIMITS.objects} objects at once.`,
    )
    .pipe(z.array(manifest)),
  namespace: z.preprocess(
    value =>
      (typeof value === 'string' ? value.trim().toLowerCase() : value) ||
      undefined,
    namespace.optional(),
  ),
  force: booleanSchema.optional(),
});
