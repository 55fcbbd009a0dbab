import type { KubeObject } from 'hosted-clusters-sandbox';

const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

const digestOf = (index: number): string =>
  `registry.example.com/openshift-release-dev/ocp-v4.0-art-dev@sha256:${String(index).padStart(64, 'c0ffee')}`;

/** What a real object's status has, and the stand-in's lacks. */
const BULK: Record<string, object> = {
  ClusterOperator: {
    relatedObjects: times(14, index => ({
      group: 'rbac.authorization.k8s.io',
      resource: 'clusterrolebindings',
      name: `system:openshift:operator:component-${index}`,
    })),
  },
  Node: {
    images: times(50, index => ({
      names: [digestOf(index)],
      sizeBytes: 450_000_000 + index,
    })),
  },
};

function fieldsOf(value: unknown): object {
  if (Array.isArray(value)) {
    const keyed = value.filter(item => item?.type);
    return Object.fromEntries(
      keyed.map(item => [
        `k:${JSON.stringify({ type: item.type })}`,
        fieldsOf(item),
      ]),
    );
  }
  const entries = typeof value === 'object' ? Object.entries(value ?? {}) : [];
  return Object.fromEntries(
    entries.map(([key, field]) => [`f:${key}`, fieldsOf(field)]),
  );
}

/** Adds what makes real objects large: the API server's record of who wrote each field, and long lists. */
export function fullSize<T extends KubeObject>(object: T): T {
  const { apiVersion, kind, metadata, spec } = object;
  const status = object.status
    ? { ...object.status, ...BULK[kind] }
    : undefined;
  const managedFields = [{ metadata, spec }, { status }].map((part, index) => ({
    manager: `manager-${index}`,
    operation: 'Update',
    apiVersion,
    time: metadata.creationTimestamp,
    fieldsType: 'FieldsV1',
    fieldsV1: fieldsOf(part),
  }));
  return { ...object, metadata: { ...metadata, managedFields }, status };
}
