import { parseKubernetesYaml } from 'backstage-plugin-hosted-clusters-common/internal';
import { z } from 'zod';
import { text } from '../objects/configValues';
import { onlyPlaceholders, PLACEHOLDER_NAMES } from './placeholders';

export const dnsLabel = z
  .string()
  .regex(/^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/, {
    error: 'must be up to 63 lower-case letters, digits and dashes',
  });

const podSecurity = z.enum(['privileged', 'baseline', 'restricted']);
const quantities = z.record(text, z.union([text, z.number()]));

const namespace = z.strictObject({
  name: dnsLabel,
  podSecurity: podSecurity.optional(),
  limitRange: z
    .strictObject({
      limits: z
        .array(
          z.strictObject({
            type: z.enum(['Container', 'Pod', 'PersistentVolumeClaim']),
            min: quantities.optional(),
            max: quantities.optional(),
            default: quantities.optional(),
            defaultRequest: quantities.optional(),
            maxLimitRequestRatio: quantities.optional(),
          }),
        )
        .min(1),
    })
    .optional(),
  resourceQuota: z
    .strictObject({
      hard: quantities,
      scopes: z.array(text).optional(),
      scopeSelector: z.looseObject({}).optional(),
    })
    .optional(),
});

const operator = z.strictObject({
  package: text,
  namespace: dnsLabel.default('openshift-operators'),
  watch: z.enum(['AllNamespaces', 'OwnNamespace']).default('AllNamespaces'),
  channel: text.optional(),
  source: text.default('redhat-operators'),
  sourceNamespace: dnsLabel.default('openshift-marketplace'),
});

export type Operator = z.output<typeof operator>;

const manifest = z
  .looseObject({
    apiVersion: text,
    kind: text,
    metadata: z.looseObject({ name: text, namespace: text.optional() }),
  })
  .superRefine(onlyPlaceholders(PLACEHOLDER_NAMES));

/** An item may be YAML text with several documents, as `$file` gives. */
function splitDocuments(value: unknown, context: z.RefinementCtx): unknown {
  const items: unknown = typeof value === 'string' ? [value] : value;
  if (!Array.isArray(items)) {
    return items;
  }
  return items.flatMap((item: unknown, index) => {
    if (typeof item !== 'string') {
      return [item];
    }
    const documents = parseKubernetesYaml(item);
    // The parser's own message quotes the text, which may hold a Secret.
    for (const { linePos } of documents.flatMap(({ errors }) => errors)) {
      const message = `is not YAML, at line ${linePos?.[0].line}`;
      context.addIssue({ code: 'custom', path: [index], message });
    }
    try {
      return documents
        .map((document): unknown => document.toJS())
        .filter(document => document !== null);
    } catch {
      const message = 'is not YAML: an alias has no anchor';
      context.addIssue({ code: 'custom', path: [index], message });
      return [];
    }
  });
}

/** What is applied inside the guest. */
export const guestContentShape = {
  podSecurity: podSecurity.optional(),
  namespaces: z
    .array(namespace)
    .refine(all => new Set(all.map(({ name }) => name)).size === all.length, {
      error: 'names a namespace twice',
    })
    .optional(),
  operators: z
    .array(operator)
    .refine(
      all =>
        all.every(a =>
          all.every(b => a.namespace !== b.namespace || a.watch === b.watch),
        ),
      { error: 'operators in one namespace must have the same watch' },
    )
    .refine(
      all =>
        all.every(
          each =>
            each.namespace !== 'openshift-operators' ||
            each.watch === 'AllNamespaces',
        ),
      { error: 'an OwnNamespace operator needs a namespace of its own' },
    )
    .optional(),
  manifests: z.preprocess(splitDocuments, z.array(manifest)).optional(),
};

export const bootstrapSchema = z.strictObject({
  ...guestContentShape,
  defaultNodeSelector: z
    .string()
    .regex(/^[\w./-]+=[\w.-]*(,[\w./-]+=[\w.-]*)*$/, {
      error: 'must be labels such as type=user-node,region=east',
    })
    .optional(),
});
