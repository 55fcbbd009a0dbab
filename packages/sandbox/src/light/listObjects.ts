import type { KubeObject } from '../kube/KubeObject';
import { type LightRequest, StatusError } from './LightRequest';
import { selectorOf } from './selectorOf';

export function tooOld(version: number): StatusError {
  return new StatusError(
    410,
    'Expired',
    `too old resource version: ${version}`,
  );
}

/**
 * One page. A later page may show newer objects than the list's version says,
 * which a watch from that version then repeats.
 */
export function listObjects(request: LightRequest): object {
  const { cluster, kind, query } = request;
  const token = Buffer.from(
    query.get('continue') ?? '',
    'base64url',
  ).toString();
  const [firstVersion, startAfter] = token.split(' ');
  const version = Number(firstVersion || cluster.version);
  if (version < cluster.oldestVersion) {
    throw tooOld(version);
  }

  const limit = Number(query.get('limit')) || Infinity;
  const isSelected = selectorOf(request);
  const items: KubeObject[] = [];
  let lastKey = '';
  let next: string | undefined;
  for (const [key, object] of cluster.shelf(kind).after(startAfter)) {
    if (isSelected(object)) {
      if (items.length === limit) {
        next = Buffer.from(`${version} ${lastKey}`).toString('base64url');
        break;
      }
      items.push(object);
      lastKey = key;
    }
  }
  return {
    apiVersion: kind.apiVersion,
    kind: `${kind.kind}List`,
    metadata: { resourceVersion: `${version}`, continue: next },
    items,
  };
}
