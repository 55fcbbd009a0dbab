import {
  GUEST_NAMESPACE,
  isManaged,
  type KubeObject,
  type Manifest,
} from 'backstage-plugin-hosted-clusters-node/internal';
import { nameOf } from '../cluster/guest/ensureObject';
import { wasAppliedByUs, wasCreatedByUs } from '../cluster/guest/provenance';
import { refOf, type KubeClient, type Stored } from '../kube/KubeClient';
import { isKubeError } from '../kube/KubeError';
import { hasOthersStringData, mayHoldData } from './mayHoldData';
import { isOutage, type Problem } from './Problem';

export interface Removal {
  removed: KubeObject[];
  /** What the portal did not make, or may hold users' data. */
  kept: KubeObject[];
  problems: Problem[];
}

/** OLM leaves an operator running when only its Subscription goes. Its CRDs, and so its users' objects, stay. */
async function uninstall(
  client: KubeClient,
  subscription: Manifest,
): Promise<void> {
  const { installedCSV } = Object(subscription.status) as {
    installedCSV?: string;
  };
  const operator =
    installedCSV &&
    (await client.find({
      ...refOf(subscription),
      kind: 'ClusterServiceVersion',
      name: installedCSV,
    }));
  if (operator) {
    await client.delete(refOf(operator), operator.metadata);
  }
}

/** An empty apply takes off the fields that only the portal has set. An object that is invalid without them keeps them. */
async function release(
  client: KubeClient,
  live: Stored<Manifest>,
): Promise<void> {
  const { apiVersion, kind, metadata } = live;
  const { name, namespace, uid } = metadata;
  await client
    .apply({ apiVersion, kind, metadata: { name, namespace, uid } })
    .catch(error => isKubeError(error, 'invalid') || Promise.reject(error));
}

async function removeObject(
  client: KubeClient,
  manifest: Manifest,
): Promise<'removed' | 'kept' | undefined> {
  const live = await client.find<Manifest>(refOf(manifest));
  if (!live || live.metadata.deletionTimestamp) {
    return undefined;
  }
  const isOurs =
    wasCreatedByUs(live) || (isManaged(manifest) && wasAppliedByUs(live));
  if (isOurs && !(await mayHoldData(client, live))) {
    if (live.kind === 'Subscription') {
      await uninstall(client, live);
    }
    await client.delete(refOf(live), live.metadata);
    return 'removed';
  }
  const sharesFields =
    !isOurs || /^(Namespace|ConfigMap|Secret)$/.test(live.kind);
  // An empty apply would take all of `data` along, if none of its keys has another manager.
  if (sharesFields && wasAppliedByUs(live) && !hasOthersStringData(live)) {
    await release(client, live);
  }
  return 'kept';
}

/** Takes away the objects of manifests that a guest is no longer to have. */
export async function removeObjects(
  client: KubeClient,
  manifests: Manifest[],
): Promise<Removal> {
  const removal: Removal = { removed: [], kept: [], problems: [] };
  // Users' tokens live in that namespace too.
  for (const manifest of manifests.filter(
    ({ kind, metadata }) =>
      kind !== 'Namespace' || metadata.name !== GUEST_NAMESPACE,
  )) {
    try {
      const outcome = await removeObject(client, manifest);
      if (outcome) {
        removal[outcome].push(manifest);
      }
    } catch (error) {
      if (!isKubeError(error) || isOutage(error)) {
        throw error;
      }
      removal.problems.push({
        message: `${nameOf(manifest)} could not be removed: ${error.message}`,
        lasting: false,
        outsideAdmission: true,
      });
    }
  }
  return removal;
}
