import { kinds } from '../kube/kinds';
import { type KubeClient, unlessMissing } from '../kube/KubeClient';
import type { KubeObject, OwnerReference } from '../kube/KubeObject';
import { Mirror } from '../kube/Mirror';
import { discoverKinds } from './discoverKinds';
import { type Loop, WorkQueue } from './WorkQueue';

const FOREGROUND = 'foregroundDeletion';
const ORPHAN = 'orphan';
// A CRD is stored a moment before discovery lists it.
const DISCOVERY_DELAY_MS = 1000;

/** Deletes objects of any kind whose owners have all gone, and honours the three propagation policies. */
export function collectGarbage(client: KubeClient, loop: Loop): void {
  const watched = new Map<string, { mirror: Mirror; stop: AbortController }>();

  const collector = new WorkQueue(loop, () =>
    collect(
      client,
      [...watched.values()].flatMap(({ mirror }) => mirror.all()),
    ),
  );
  const discovery = new WorkQueue(loop, async () => {
    const { served } = await discoverKinds(client);
    const wanted = new Map(
      served
        .filter(({ kind }) => kind !== kinds.event.kind)
        .map(kind => [`${kind.apiVersion} ${kind.kind}`, kind]),
    );
    for (const [key, { stop }] of watched) {
      if (!wanted.delete(key)) {
        stop.abort();
        watched.delete(key);
      }
    }
    for (const [key, kind] of wanted) {
      const stop = new AbortController();
      const mirror = new Mirror(client, kind, {
        signal: AbortSignal.any([loop.signal, stop.signal]),
        metadataOnly: true,
        onChange() {
          collector.add('garbage collection', 50);
          if (kind.kind === kinds.crd.kind) {
            discovery.add('discovery', DISCOVERY_DELAY_MS);
          }
        },
      });
      watched.set(key, { mirror, stop });
    }
  });
  discovery.add('discovery');
}

function isDeletedWith(object: KubeObject, finalizer: string): boolean {
  const { deletionTimestamp, finalizers = [] } = object.metadata;
  return Boolean(deletionTimestamp) && finalizers.includes(finalizer);
}

async function collect(
  client: KubeClient,
  objects: KubeObject[],
): Promise<void> {
  const byUid = new Map(objects.map(object => [object.metadata.uid, object]));
  const isGone = async (
    owner: OwnerReference,
    namespace?: string,
  ): Promise<boolean> => {
    const known = byUid.get(owner.uid);
    if (known) {
      return isDeletedWith(known, FOREGROUND);
    }
    // The mirrors may lag, and an owner whose API is not served proves nothing.
    if (!(await unlessMissing(client.collectionPath(owner)))) {
      return false;
    }
    const { apiVersion, kind, name, uid } = owner;
    const live = await client.find(apiVersion, kind, name, namespace);
    return live?.metadata.uid !== uid;
  };

  const visit = async (object: KubeObject): Promise<void> => {
    const { namespace, uid, ownerReferences = [] } = object.metadata;
    if (object.metadata.deletionTimestamp) {
      await releaseOwner(client, object, objects);
    } else if (ownerReferences.length) {
      const gone = ownerReferences.map(owner => isGone(owner, namespace));
      if ((await Promise.all(gone)).every(Boolean)) {
        const { resourceVersion } = object.metadata;
        const preconditions = { uid, resourceVersion };
        await client.delete(object, { preconditions, gracePeriodSeconds: 0 });
      }
    }
  };

  const results = await Promise.allSettled(objects.map(visit));
  const failure = results.find(result => result.status === 'rejected');
  if (failure) {
    throw failure.reason;
  }
}

async function releaseOwner(
  client: KubeClient,
  owner: KubeObject,
  objects: KubeObject[],
): Promise<void> {
  const policy = [ORPHAN, FOREGROUND].find(name => isDeletedWith(owner, name));
  if (!policy) {
    return;
  }
  const { uid, resourceVersion, finalizers: all = [] } = owner.metadata;
  for (const dependent of objects) {
    const references = dependent.metadata.ownerReferences ?? [];
    const reference = references.find(candidate => candidate.uid === uid);
    if (reference && policy === ORPHAN) {
      const ownerReferences = references.filter(other => other !== reference);
      await client.patch(dependent, { metadata: { ownerReferences } });
    } else if (reference?.blockOwnerDeletion) {
      return;
    }
  }
  const finalizers = all.filter(name => name !== policy);
  await client.patch(owner, { metadata: { finalizers, resourceVersion } });
}
