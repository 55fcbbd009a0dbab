import { isDeepStrictEqual } from 'node:util';
import { InputError } from '@backstage/errors';
import type { AppliedObject } from 'backstage-plugin-hosted-clusters-common';
import type { Manifest } from 'backstage-plugin-hosted-clusters-node/internal';
import { refOf, type KubeClient } from '../kube/KubeClient';
import { describeObject, explainRefusal } from './explainRefusal';
import { AFTER_ITS_CRD, whileCatchingUp } from './whileCatchingUp';

const FIELD_MANAGER = 'hosted-clusters-deploy';

/** What other objects need, in the order in which it is applied. */
const FIRST = [
  'Namespace',
  'CustomResourceDefinition',
  'ServiceAccount',
  'Secret',
  'ConfigMap',
];

/** A file that `kubectl get` wrote has these. They are of the object that it was, and an apply with them is refused. */
const SET_BY_THE_SERVER = {
  uid: undefined,
  resourceVersion: undefined,
  generation: undefined,
  creationTimestamp: undefined,
  managedFields: undefined,
};

const rank = ({ kind }: Manifest): number =>
  FIRST.includes(kind) ? FIRST.indexOf(kind) : FIRST.length;

/** Whether a kind is namespaced, if one of the manifests is its CRD. */
function declaredAsNamespaced(
  { apiVersion, kind }: Manifest,
  manifests: Manifest[],
): boolean | undefined {
  const crd = manifests
    .filter(each => each.kind === 'CustomResourceDefinition')
    .map(({ spec }) => Object(spec))
    .find(
      ({ group, names }) =>
        apiVersion.startsWith(`${group}/`) && names?.kind === kind,
    );
  return crd && crd.scope === 'Namespaced';
}

/** Gives each object the namespace that it belongs in, or none. Refuses a kind that the cluster lacks. */
async function place(
  client: KubeClient,
  manifests: Manifest[],
  fallback: string,
): Promise<Manifest[]> {
  const scopes = new Map<string, boolean>();
  const placed: Manifest[] = [];
  for (const manifest of manifests) {
    const { apiVersion, kind, metadata } = manifest;
    const key = `${kind} (${apiVersion})`;
    const isNamespaced =
      scopes.get(key) ??
      (await client.isNamespaced(manifest)) ??
      declaredAsNamespaced(manifest, manifests);
    if (isNamespaced === undefined) {
      throw new InputError(
        `The cluster does not serve ${key}, the kind of ${metadata.name}. Nothing was applied.`,
      );
    }
    scopes.set(key, isNamespaced);
    const namespace = isNamespaced
      ? (metadata.namespace ?? fallback)
      : undefined;
    placed.push({
      ...manifest,
      metadata: { ...metadata, ...SET_BY_THE_SERVER, namespace },
    });
  }
  return placed;
}

/** A second apply of an object would remove the fields that only the first has. */
function assertOneOfEach(placed: Manifest[]): void {
  const seen = new Map<string, Manifest>();
  for (const manifest of placed) {
    const name = describeObject(refOf(manifest));
    const key = `${manifest.apiVersion.replace(/[^/]*$/, '')} ${name}`;
    if (!isDeepStrictEqual(seen.get(key) ?? manifest, manifest)) {
      throw new InputError(
        `${name} is given twice, and differently. Keep one. Nothing was applied.`,
      );
    }
    seen.set(key, manifest);
  }
}

/** Applies a user's objects one by one, yields each when it is done, and stops at the first that is refused. */
export async function* applyManifests(
  client: KubeClient,
  request: { manifests: Manifest[]; namespace: string; force?: boolean },
): AsyncGenerator<AppliedObject> {
  const { manifests, namespace, force = false } = request;
  const ordered = (await place(client, manifests, namespace)).sort(
    (a, b) => rank(a) - rank(b),
  );
  assertOneOfEach(ordered);
  for (const [done, manifest] of ordered.entries()) {
    const object = refOf(manifest);
    const followsCrd = declaredAsNamespaced(manifest, manifests) !== undefined;
    try {
      await whileCatchingUp(
        () => client.apply(manifest, { fieldManager: FIELD_MANAGER, force }),
        followsCrd ? AFTER_ITS_CRD : undefined,
      );
    } catch (error) {
      const outcome = `failed, after ${done} of ${ordered.length} objects were applied`;
      throw explainRefusal(error, object, outcome);
    }
    yield object;
  }
}
