import { stamp, type WithConditions } from '../kube/conditions';
import { kinds } from '../kube/kinds';
import type { KubeClient } from '../kube/KubeClient';
import type { KubeObject } from '../kube/KubeObject';

/** Dates an object's conditions. */
export function dated(object: KubeObject, since?: string): KubeObject {
  const status = object.status as WithConditions | undefined;
  return { ...object, status: status && stamp(status, undefined, since) };
}

/**
 * Applies objects unless a seed of this name has been completed on the server
 * before, so that a restart undoes nobody's changes.
 */
export async function seedOnce(
  admin: KubeClient,
  name: string,
  objects: KubeObject[],
): Promise<void> {
  const metadata = { name: `sandbox-seeded-${name}`, namespace: 'kube-system' };
  if (await admin.find('v1', 'ConfigMap', metadata.name, metadata.namespace)) {
    return;
  }
  const isNamespace = ({ kind }: KubeObject): boolean =>
    kind === kinds.namespace.kind;
  // Side by side: the server holds each write to a new CRD's kind for two seconds.
  for (const group of [
    objects.filter(isNamespace),
    objects.filter(one => !isNamespace(one)),
  ]) {
    await Promise.all(group.map(object => admin.apply(dated(object))));
  }
  await admin.apply({ ...kinds.configMap, metadata });
}
