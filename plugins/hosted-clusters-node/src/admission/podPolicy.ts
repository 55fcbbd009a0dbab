import type { Manifest } from '../objects';
import { NOT_EXEMPT } from './exemptNamespaces';

/** CEL expressions by name. */
export type Expressions = Record<string, string>;

export function named(
  expressions: Expressions,
): { name: string; expression: string }[] {
  return Object.entries(expressions).map(([name, expression]) => ({
    name,
    expression,
  }));
}

/**
 * A policy on new pods, and its binding. The server's defaults are spelt out, so that any difference from the live
 * object is drift.
 */
export function podPolicy(policy: {
  apiVersion: string;
  kind: 'MutatingAdmissionPolicy' | 'ValidatingAdmissionPolicy';
  name: string;
  spec: object;
  binding?: object;
}): Manifest[] {
  const { apiVersion, kind, name } = policy;
  const spec = {
    matchConstraints: {
      matchPolicy: 'Equivalent',
      namespaceSelector: {},
      objectSelector: {},
      resourceRules: [
        {
          apiGroups: [''],
          apiVersions: ['v1'],
          // An existing pod's resources are immutable, so acting on an update would refuse it.
          operations: ['CREATE'],
          resources: ['pods'],
          scope: 'Namespaced',
        },
      ],
    },
    matchConditions: named({ notExempt: NOT_EXEMPT }),
    ...policy.spec,
  };
  return [
    { apiVersion, kind, metadata: { name }, spec },
    {
      apiVersion,
      kind: `${kind}Binding`,
      metadata: { name },
      spec: { policyName: name, ...policy.binding },
    },
  ];
}
