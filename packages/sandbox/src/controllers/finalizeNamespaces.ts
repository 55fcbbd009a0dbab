import { condition, stamp } from '../kube/conditions';
import { kinds } from '../kube/kinds';
import { type KubeClient, unlessMissing } from '../kube/KubeClient';
import type { Condition, KubeObject } from '../kube/KubeObject';
import { metadataOnly, Mirror } from '../kube/Mirror';
import { discoverKinds, type ServedKind } from './discoverKinds';
import { type Loop, WorkQueue } from './WorkQueue';

type Namespace = KubeObject<{ finalizers?: string[] }>;

interface Leftover {
  kind: ServedKind;
  objects: KubeObject[];
}

const RECHECK_MS = 1000;

/** Empties and removes terminating namespaces. One with content that others hold back stays, and says so. */
export function finalizeNamespaces(client: KubeClient, loop: Loop): void {
  const held = new Map<string | undefined, ServedKind[]>();

  const namespaces = new Mirror<Namespace>(client, kinds.namespace, {
    signal: loop.signal,
    onChange: ({ metadata }) => enqueue(metadata.name),
  });
  const queue = new WorkQueue(loop, async name => {
    const namespace = namespaces.get(name);
    const finalizers = namespace?.spec?.finalizers ?? [];
    if (
      !namespace?.metadata.deletionTimestamp ||
      !finalizers.includes('kubernetes')
    ) {
      return;
    }
    const { uid } = namespace.metadata;
    const { served, stale } = await discoverKinds(client);
    const all = served.filter(kind => kind.namespaced);
    // While something is held back, look only at that.
    let left = await sweep(client, name, held.get(uid) ?? all);
    if (held.has(uid) && !left.length && !stale.length) {
      left = await sweep(client, name, all);
    }

    if (left.length || stale.length) {
      held.set(
        uid,
        left.map(({ kind }) => kind),
      );
      const status = { conditions: describe(left, stale) };
      await client.setStatus(namespace, stamp(status, namespace.status));
      queue.add(name, RECHECK_MS);
      return;
    }
    held.delete(uid);
    const spec = { finalizers: finalizers.filter(f => f !== 'kubernetes') };
    await client.request('PUT', `/api/v1/namespaces/${name}/finalize`, {
      body: { ...namespace, spec },
    });
  });
  function enqueue(name: string): void {
    queue.add(name);
  }
}

async function sweep(
  client: KubeClient,
  namespace: string,
  candidates: ServedKind[],
): Promise<Leftover[]> {
  const list = async (kind: ServedKind): Promise<KubeObject[]> => {
    const reply = await client.request<{ items: KubeObject[] | null }>(
      'GET',
      await client.collectionPath(kind, namespace),
      { accept: metadataOnly('PartialObjectMetadataList') },
    );
    return reply.items ?? [];
  };

  const left: Leftover[] = [];
  for (const kind of candidates) {
    const found = (await unlessMissing(list(kind))) ?? [];
    const alive = found.filter(({ metadata }) => !metadata.deletionTimestamp);
    for (const { metadata } of alive) {
      await client.delete({ ...kind, metadata }, { gracePeriodSeconds: 0 });
    }
    const objects = alive.length ? await list(kind) : found;
    if (objects.length) {
      left.push({ kind, objects });
    }
  }
  return left;
}

function describe(left: Leftover[], stale: string[]): Condition[] {
  const finalizers = Map.groupBy(
    left.flatMap(({ objects }) =>
      objects.flatMap(o => o.metadata.finalizers ?? []),
    ),
    name => name,
  );
  const report = (
    type: string,
    [goodReason, badReason]: string[],
    lead: string,
    faults: string[],
  ): Condition =>
    faults.length
      ? condition(type, true, badReason, `${lead}: ${faults.join(', ')}`)
      : condition(type, false, goodReason);

  return [
    report(
      'NamespaceDeletionDiscoveryFailure',
      ['ResourcesDiscovered', 'DiscoveryFailed'],
      `Discovery failed for some groups, ${stale.length} failing: unable to retrieve the complete list of server APIs`,
      stale.map(api => `${api}: stale GroupVersion discovery: ${api}`),
    ),
    report(
      'NamespaceContentRemaining',
      ['ContentRemoved', 'SomeResourcesRemain'],
      'Some resources are remaining',
      left.map(
        ({ kind, objects }) =>
          `${kind.resource} has ${objects.length} resource instances`,
      ),
    ),
    report(
      'NamespaceFinalizersRemaining',
      ['ContentHasNoFinalizers', 'SomeFinalizersRemain'],
      'Some content in the namespace has finalizers remaining',
      [...finalizers].map(
        ([name, uses]) => `${name} in ${uses.length} resource instances`,
      ),
    ),
  ];
}
