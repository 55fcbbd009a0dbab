import { z } from 'zod';

const text = (pattern: RegExp, expected: string): z.ZodString =>
  z.string(`Expected ${expected}.`).regex(pattern, `Expected ${expected}.`);

export const namespaceSchema = text(
  /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/,
  "a namespace's name, of lower-case letters, digits and hyphens",
);

/** What names an object. Each of these becomes a part of a URL. */
export const manifestSchema = z.looseObject({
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
    namespace: z.preprocess(
      value => value || undefined,
      namespaceSchema.optional(),
    ),
  }),
});
