import { isDeepStrictEqual } from 'node:util';
import { ConflictError } from '@backstage/errors';
import {
  isManaged,
  MANAGED_LABEL,
  type KubeObject,
  type Manifest,
} from 'backstage-plugin-hosted-clusters-node/internal';
import { generate } from 'json-merge-patch';
import { refOf, type KubeClient, type Stored } from '../../kube/KubeClient';
import { contains } from './contains';
import {
  CREATED_ANNOTATION,
  wasAppliedAsStringData,
  wasAppliedByUs,
  wasCreatedByUs,
} from './provenance';

export function nameOf({ kind, metadata }: KubeObject): string {
  return `${kind} ${[metadata.namespace, metadata.name].filter(Boolean).join('/')}`;
}

/** A field that someone adds to one of our policies can turn it off, and an apply would leave that field be. */
function mustBeExact(manifest: Manifest): boolean {
  return (
    isManaged(manifest) &&
    manifest.apiVersion.startsWith('admissionregistration.k8s.io/')
  );
}

function hasForeignFields(live: Manifest, manifest: Manifest): boolean {
  return mustBeExact(manifest) && !isDeepStrictEqual(live.spec, manifest.spec);
}

function content({ metadata, status: _, ...rest }: Manifest): unknown {
  const { [CREATED_ANNOTATION]: __, ...annotations } =
    metadata.annotations ?? {};
  return [metadata.labels, annotations, rest];
}

/** A sync removes an administrator's object only if it was not there before, and an apply drops a mark that it lacks. */
function withProvenance(manifest: Manifest, before?: Manifest): Manifest {
  if (isManaged(manifest) || (before && !wasCreatedByUs(before))) {
    return manifest;
  }
  const { metadata } = manifest;
  const annotations = { ...metadata.annotations, [CREATED_ANNOTATION]: 'true' };
  return { ...manifest, metadata: { ...metadata, annotations } };
}

/** OpenShift adds its own Secrets to every ServiceAccount, and an apply would replace the whole list. */
function withLiveSecrets(manifest: Manifest, live?: Manifest): Manifest {
  if (manifest.kind !== 'ServiceAccount' || !live) {
    return manifest;
  }
  const merged = { ...manifest };
  for (const field of ['imagePullSecrets', 'secrets']) {
    const [wanted, present] = [manifest[field], live[field]];
    if (Array.isArray(wanted) && Array.isArray(present)) {
      merged[field] = [
        ...present,
        ...wanted.filter(one => !present.some(each => contains(each, one))),
      ];
    }
  }
  return merged;
}

/** Throws unless what holds one of our names is ours. */
export function assertOurs(live: KubeObject): void {
  if (!isManaged(live) && !wasAppliedByUs(live)) {
    throw new ConflictError(
      `${nameOf(live)} exists without the label ${MANAGED_LABEL}=true, so the portal leaves it alone. Delete it, or give it that label.`,
    );
  }
}

export interface EnsureOptions {
  /** Remembers objects that the server stores in another form than they are written in, so that they are applied again only when they have changed. */
  appliedVersions?: Map<string, string | undefined>;
  /** Applies it even if it has all that is asked for, which takes off the fields that the manifest has lost. */
  always?: boolean;
  /** May throw, to keep the object as it is. */
  beforeWrite?(): Promise<void>;
}

/** Brings one object in line with its manifest, and writes only if it is not. */
export async function ensureObject(
  client: KubeClient,
  wanted: Manifest,
  { appliedVersions, always, beforeWrite }: EnsureOptions = {},
): Promise<{ live: Stored<Manifest>; changed: boolean }> {
  const ref = refOf(wanted);
  const before = await client.find<Manifest>(ref);
  const manifest = withLiveSecrets(wanted, before);
  if (before && isManaged(manifest)) {
    assertOurs(before);
  }
  const key = `${manifest.apiVersion} ${nameOf(manifest)}`;
  const inLine = (live: Manifest): boolean =>
    contains(live, manifest) &&
    !hasForeignFields(live, manifest) &&
    !wasAppliedAsStringData(live);
  if (
    before &&
    !always &&
    (inLine(before) ||
      appliedVersions?.get(key) === before.metadata.resourceVersion)
  ) {
    return { live: before, changed: false };
  }

  await beforeWrite?.();
  const uid = before?.metadata.uid;
  // A binding's role is immutable.
  if (
    uid &&
    isManaged(manifest) &&
    !contains(before.roleRef, manifest.roleRef)
  ) {
    await client.delete(ref, { uid });
  }

  if (before && hasForeignFields(before, manifest)) {
    await client.patch(ref, {
      metadata: { uid },
      spec: generate(before.spec, manifest.spec),
    });
  }
  const live = await client.apply(withProvenance(manifest, before));
  if (!inLine(live)) {
    appliedVersions?.set(key, live.metadata.resourceVersion);
  }
  return {
    live,
    changed: !before || !isDeepStrictEqual(content(before), content(live)),
  };
}
