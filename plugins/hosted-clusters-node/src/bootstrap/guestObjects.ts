import type { Cluster } from 'backstage-plugin-hosted-clusters-common';
import type { EnforcedPlugin } from '../admission/AdmissionPlugin';
import { PROOF_ACCOUNT } from '../admission/admissionProofs';
import { deadlineRequirement } from '../admission/deadline';
import { mutatingPolicies } from '../admission/mutatingPolicies';
import {
  OVERRIDE_OPERATOR,
  OVERRIDE_OPT_IN,
  overrideResource,
} from '../admission/overrideOperator';
import type { Manifest } from '../objects';
import type { FrozenBootstrap } from './FrozenBootstrap';
import { namespaceLabels } from './namespaceLabels';
import { operatorObjects } from './operatorObjects';
import { GUEST_NAMESPACE, managed } from './ownership';
import { fillPlaceholders } from './placeholders';

/** Kinds that others depend on. */
const FIRST = ['CustomResourceDefinition', 'Namespace', 'ServiceAccount'];

function core(
  kind: string,
  metadata: Manifest['metadata'],
  spec?: object,
): Manifest {
  return { apiVersion: 'v1', kind, metadata, ...(spec && { spec }) };
}

function admissionObjects(
  plugins: EnforcedPlugin[],
  mutatingPolicy: string | undefined,
): Manifest[] {
  const mutated = plugins.filter(
    ({ mechanism }) => mechanism === 'MutatingAdmissionPolicy',
  );
  const fallbacks = plugins
    .filter(each => !mutated.includes(each))
    .flatMap(({ plugin, settings }) =>
      plugin === 'RunOnceDuration'
        ? deadlineRequirement(settings.activeDeadlineSecondsOverride)
        : overrideResource(settings),
    );
  return mutatingPolicy && mutated.length > 0
    ? [...mutatingPolicies(mutatingPolicy, mutated), ...fallbacks]
    : fallbacks;
}

/**
 * The objects that a guest is to have, in the order in which to apply them. The portal's own are marked as managed.
 * The rest are the administrator's, and may exist already. Throws when a placeholder has no value.
 */
export function guestObjects(input: {
  frozen: FrozenBootstrap;
  plugins: EnforcedPlugin[];
  /** The apiVersion in which the guest serves MutatingAdmissionPolicy. */
  mutatingPolicy?: string;
  cluster: Pick<Cluster, 'name' | 'apiUrl' | 'appsDomain'>;
}): Manifest[] {
  const { frozen, plugins, cluster } = input;
  const webhook = plugins.some(
    ({ mechanism }) => mechanism === 'ClusterResourceOverrideOperator',
  );
  const operators = [
    ...(webhook ? [OVERRIDE_OPERATOR] : []),
    ...(frozen.operators ?? []),
  ];
  const filled: Manifest[] = fillPlaceholders(frozen.manifests ?? [], {
    name: cluster.name,
    apiUrl: cluster.apiUrl,
    appsDomain: cluster.appsDomain,
    domain: cluster.appsDomain?.replace(/^apps\./, ''),
  });
  // Or each round would apply a manifest's level, and then put the profile's back.
  const manifests = filled.map(manifest => {
    if (manifest.kind !== 'Namespace') {
      return manifest;
    }
    const { name, labels } = manifest.metadata;
    const levels = namespaceLabels(frozen, name, false);
    return {
      ...manifest,
      metadata: { ...manifest.metadata, labels: { ...labels, ...levels } },
    };
  });

  // The only namespace that is opted in before the webhook answers, since that is how we learn that it does.
  const proofPlace = [
    core('Namespace', {
      name: GUEST_NAMESPACE,
      labels: webhook ? OVERRIDE_OPT_IN : {},
    }),
    core('ServiceAccount', { name: PROOF_ACCOUNT, namespace: GUEST_NAMESPACE }),
  ];
  // One that a manifest describes is left to it: a second apply by the same manager would undo the first.
  const namespaces = [
    ...new Set([
      ...(frozen.namespaces ?? []).map(({ name }) => name),
      ...operators.map(({ namespace }) => namespace),
    ]),
  ]
    .filter(name =>
      manifests.every(m => m.kind !== 'Namespace' || m.metadata.name !== name),
    )
    .map(name =>
      core('Namespace', { name, labels: namespaceLabels(frozen, name, false) }),
    );
  const bounds = (frozen.namespaces ?? []).flatMap(each => {
    const metadata = { name: 'hosted-clusters', namespace: each.name };
    return [
      core('LimitRange', metadata, each.limitRange),
      core('ResourceQuota', metadata, each.resourceQuota),
    ].filter(({ spec }) => spec);
  });

  const all = [
    ...(plugins.length > 0 ? proofPlace : []).map(managed),
    ...admissionObjects(plugins, input.mutatingPolicy).map(managed),
    ...namespaces,
    ...bounds.map(managed),
    ...manifests,
    ...operators.flatMap(operatorObjects),
  ];
  return [
    ...FIRST.flatMap(first => all.filter(({ kind }) => kind === first)),
    ...all.filter(({ kind }) => !FIRST.includes(kind)),
  ];
}
