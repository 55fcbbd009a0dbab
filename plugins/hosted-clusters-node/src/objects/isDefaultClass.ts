import type { ObjectMeta } from './KubeObject';

/** Kubernetes still honours the beta annotation. */
export function isDefaultClass({
  metadata,
}: {
  metadata: ObjectMeta;
}): boolean {
  return ['storageclass', 'storageclass.beta'].some(
    prefix =>
      metadata.annotations?.[`${prefix}.kubernetes.io/is-default-class`] ===
      'true',
  );
}
