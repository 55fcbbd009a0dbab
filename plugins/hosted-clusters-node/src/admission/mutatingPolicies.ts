import type { Manifest } from '../objects';
import type { AdmissionPlugin } from './AdmissionPlugin';
import { deadlinePatch } from './deadline';
import { limitRangePatch } from './limitRangePatch';
import { overridePatch } from './overridePatch';
import { named, podPolicy, type Expressions } from './podPolicy';

const kind = 'MutatingAdmissionPolicy';

function mutating(
  steps: { variables?: Expressions; patch: string }[],
): Record<string, unknown> {
  const variables = steps.flatMap(step => named(step.variables ?? {}));
  return {
    // An expression that fails on some pod must not refuse it.
    failurePolicy: 'Ignore',
    ...(variables.length > 0 && { variables }),
    mutations: steps.map(({ patch }) => ({
      patchType: 'JSONPatch',
      jsonPatch: { expression: patch },
    })),
  };
}

/**
 * The API server runs policies in no set order, so the plugins are the steps of one. LimitRanges need a second:
 * a policy that takes them as parameters is skipped in a namespace that has none. It is run again after the first
 * has acted, and comes first in the list so that it is in force whenever the first is.
 */
export function mutatingPolicies(
  apiVersion: string,
  plugins: AdmissionPlugin[],
): Manifest[] {
  const admission = podPolicy({
    apiVersion,
    kind,
    name: 'hosted-clusters-admission',
    spec: {
      reinvocationPolicy: 'Never',
      ...mutating(
        plugins.map(({ plugin, settings }) =>
          plugin === 'RunOnceDuration'
            ? { patch: deadlinePatch(settings.activeDeadlineSecondsOverride) }
            : overridePatch(settings),
        ),
      ),
    },
  });
  const limitRanges = plugins.flatMap(({ plugin, settings }) =>
    plugin === 'ClusterResourceOverride'
      ? podPolicy({
          apiVersion,
          kind,
          name: 'hosted-clusters-limit-ranges',
          spec: {
            reinvocationPolicy: 'IfNeeded',
            paramKind: { apiVersion: 'v1', kind: 'LimitRange' },
            ...mutating([limitRangePatch(settings)]),
          },
          binding: {
            paramRef: { selector: {}, parameterNotFoundAction: 'Allow' },
          },
        })
      : [],
  );
  return [...limitRanges, ...admission];
}
