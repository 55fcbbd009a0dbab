import type { Cluster } from 'backstage-plugin-hosted-clusters-common';
import { z } from 'zod';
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
import { ANY_NODE, GUEST_NAMESPACE, managed } from './ownership';
import { fillPlaceholders } from './placeholders';
import { startNamespace } from './podSecurity';
import { withoutControllerFields } from './withoutControllerFields';

/** Kinds that others depend on. */
const FIRST = ['CustomResourceDefinition', 'Namespace', 'ServiceAccount'];

function core(
  kind: string,
  metadata: Manifest['metadata'],
  spec?: object,
): Manifest {
  return { apiVersion: 'v1', kind, metadata, ...(spec && { spec }) };
}

/** An apply removes a key that has left `data`, but not one that has left `stringData`. What is not text is left for the server to refuse. */
function withoutStringData(manifest: Manifest): Manifest {
  const { stringData, ...secret } = manifest;
  if (manifest.apiVersion !== 'v1' || manifest.kind !== 'Secret') {
    return manifest;
  }
  const texts = z.record(z.string(), z.string()).safeParse(stringData).data;
  if (!texts) {
    return manifest;
  }
  const encoded = Object.entries(texts).map(([key, text]) => [
    key,
    Buffer.from(text).toString('base64'),
  ]);
  return {
    ...secret,
    data: { ...Object(manifest.data), ...Object.fromEntries(encoded) },
  };
}

function admissionObjects(
  plugins: EnforcedPlugin[],
  mutatingPolicy: string | undefined,
  readyWorkers: number | undefined,
): Manifest[] {
  const mutated = plugins.filter(
    ({ mechanism }) => mechanism === 'MutatingAdmissionPolicy',
  );
  const fallbacks = plugins
    .filter(each => !mutated.includes(each))
    .flatMap(({ plugin, settings }) =>
      plugin === 'RunOnceDuration'
        ? deadlineRequirement(settings.activeDeadlineSecondsOverride)
        : overrideResource(settings, readyWorkers),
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
  cluster: Pick<Cluster, 'name' | 'apiUrl' | 'appsDomain' | 'readyWorkers'>;
  defaultNodeSelector?: string;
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
  const unpinned = input.defaultNodeSelector
    ? [GUEST_NAMESPACE, ...operators.map(({ namespace }) => namespace)]
    : [];
  const annotationsOf = (name: string): Record<string, string> =>
    unpinned.includes(name) ? ANY_NODE : {};
  // The profile's level wins here too, or each check would apply a manifest's level and then put the profile's back.
  const withSettings = (namespace: Manifest): Manifest => {
    const { name, labels, annotations } = namespace.metadata;
    const metadata = {
      ...namespace.metadata,
      labels: { ...labels, ...namespaceLabels(frozen, name, false) },
      annotations: { ...annotationsOf(name), ...annotations },
    };
    return { ...namespace, metadata };
  };
  const manifests = filled
    .map(withoutStringData)
    .map(manifest => withoutControllerFields(manifest, filled))
    .map(each => (each.kind === 'Namespace' ? withSettings(each) : each));

  // The only namespace that is opted in before the webhook answers, since that is how we learn that it does.
  const proofPlace = [
    core('Namespace', {
      name: GUEST_NAMESPACE,
      labels: webhook ? OVERRIDE_OPT_IN : {},
      annotations: annotationsOf(GUEST_NAMESPACE),
    }),
    core('ServiceAccount', { name: PROOF_ACCOUNT, namespace: GUEST_NAMESPACE }),
  ];
  // One that a manifest describes is left to it: a second apply by the same manager would undo the first.
  const namespaces = [
    ...new Set([
      ...(frozen.namespaces ?? []).map(({ name }) => name),
      ...[startNamespace(frozen)].filter(name => name !== 'default'),
      ...operators.map(({ namespace }) => namespace),
    ]),
  ]
    .filter(name =>
      manifests.every(m => m.kind !== 'Namespace' || m.metadata.name !== name),
    )
    .map(name => withSettings(core('Namespace', { name })));
  const bounds = (frozen.namespaces ?? []).flatMap(each => {
    const metadata = { name: 'hosted-clusters', namespace: each.name };
    return [
      core('LimitRange', metadata, each.limitRange),
      core('ResourceQuota', metadata, each.resourceQuota),
    ].filter(({ spec }) => spec);
  });

  const all = [
    ...(plugins.length > 0 ? proofPlace : []).map(managed),
    ...admissionObjects(
      plugins,
      input.mutatingPolicy,
      cluster.readyWorkers,
    ).map(managed),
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
