import type { KindRef, KubeObject } from '../kube/KubeObject';

export interface CrdSpec {
  group: string;
  scope: 'Cluster' | 'Namespaced';
  names: { kind: string; plural: string; shortNames?: string[] };
  versions: { name: string; served: boolean; [field: string]: unknown }[];
}

export type Crd = KubeObject<CrdSpec>;

export const ANY_OBJECT = {
  type: 'object',
  'x-kubernetes-preserve-unknown-fields': true,
};

export function pluralOf(kind: string): string {
  const singular = kind.toLowerCase();
  if (singular.endsWith('s')) {
    return `${singular}es`;
  }
  return singular.replace(/([^aeiou])y$/, '$1ie').concat('s');
}

/** A CRD with a status subresource that accepts any fields, unless given a schema for `spec`. */
export function shortCrd(
  { apiVersion, kind }: KindRef,
  scope: CrdSpec['scope'],
  options: {
    shortNames?: string[];
    spec?: object;
    /** Column titles, and the JSON paths that kubectl prints under them. */
    columns?: Record<string, string>;
  } = {},
): Crd {
  const [group, version] = apiVersion.split('/');
  const plural = pluralOf(kind);
  const { shortNames, spec = ANY_OBJECT, columns = {} } = options;
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope,
      names: { kind, plural, shortNames },
      versions: [
        {
          name: version,
          served: true,
          storage: true,
          subresources: { status: {} },
          schema: { openAPIV3Schema: { ...ANY_OBJECT, properties: { spec } } },
          additionalPrinterColumns: Object.entries(columns).map(
            ([name, jsonPath]) => ({ name, jsonPath, type: 'string' }),
          ),
        },
      ],
    },
  };
}

export function conditionColumns(...types: string[]): Record<string, string> {
  return Object.fromEntries(
    types.map(type => [
      type,
      `.status.conditions[?(@.type=="${type}")].status`,
    ]),
  );
}
