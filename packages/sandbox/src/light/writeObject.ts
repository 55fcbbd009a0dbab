import { apply as merge } from 'json-merge-patch';
import { applyPatch, type Operation } from 'fast-json-patch';
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { timestamp } from '../kube/conditions';
import type { KubeObject, Metadata } from '../kube/KubeObject';
import { type LightRequest, StatusError } from './LightRequest';

type Preconditions = Pick<Metadata, 'uid' | 'resourceVersion'>;

function find({
  cluster,
  kind,
  namespace,
  name = '',
}: LightRequest): KubeObject | undefined {
  return cluster.get({ ...kind, metadata: { name, namespace } });
}

export function getObject(request: LightRequest): KubeObject {
  const object = find(request);
  if (!object) {
    const message = `${request.kind.plural} "${request.name}" not found`;
    throw new StatusError(404, 'NotFound', message, { name: request.name });
  }
  return object;
}

export function createObject(
  request: LightRequest,
  body: KubeObject,
): KubeObject {
  const { kind, namespace } = request;
  const { generateName, ...metadata } = (body.metadata ?? {}) as Partial<
    Metadata & { generateName: string }
  >;
  const name =
    metadata.name ?? (generateName && generateName + randomUUID().slice(0, 5));
  if (!name) {
    throw new StatusError(422, 'Invalid', 'name or generateName is required');
  }
  if (find({ ...request, name })) {
    throw new StatusError(
      409,
      'AlreadyExists',
      `${kind.plural} "${name}" already exists`,
    );
  }
  return store(request, {
    ...body,
    apiVersion: kind.apiVersion,
    kind: kind.kind,
    metadata: { ...metadata, name, namespace },
  });
}

export function replaceObject(
  request: LightRequest,
  body: KubeObject,
): KubeObject {
  const known = getObject(request);
  check(known, body.metadata);
  const {
    name,
    namespace,
    uid,
    resourceVersion,
    creationTimestamp,
    deletionTimestamp,
  } = known.metadata;
  const specChanged = !isDeepStrictEqual(known.spec, body.spec);
  const generation = (known.metadata.generation ?? 1) + Number(specChanged);
  const next: KubeObject = JSON.parse(
    JSON.stringify(
      request.subresource === 'status'
        ? { ...known, status: body.status }
        : {
            ...body,
            status: known.status,
            metadata: {
              ...body.metadata,
              ...{ name, namespace, uid, resourceVersion, generation },
              ...{ creationTimestamp, deletionTimestamp },
            },
          },
    ),
  );
  if (isDeepStrictEqual(next, known)) {
    return known;
  }
  return deletionTimestamp && !next.metadata.finalizers?.length
    ? discard(request, next)
    : store(request, next);
}

/** Apply and strategic merge are taken as merge patches: no field has an owner here. */
export function patchObject(
  request: LightRequest,
  contentType: string,
  patch: unknown,
): KubeObject {
  if (contentType.includes('apply-patch') && !find(request)) {
    return createObject(request, patch as KubeObject);
  }
  const known = getObject(request);
  if (!contentType.includes('json-patch')) {
    return replaceObject(
      request,
      merge(structuredClone(known), patch) as KubeObject,
    );
  }
  let patched: KubeObject;
  try {
    patched = applyPatch(known, patch as Operation[], true, false).newDocument;
  } catch (error) {
    throw new StatusError(422, 'Invalid', `${error}`.split('\n')[0]);
  }
  return replaceObject(request, patched);
}

export function deleteObject(
  request: LightRequest,
  options: { preconditions?: Preconditions } = {},
): KubeObject {
  const known = getObject(request);
  const { metadata } = known;
  check(known, options.preconditions);
  if (!metadata.finalizers?.length) {
    return discard(request, known);
  }
  return store(request, {
    ...known,
    metadata: { deletionTimestamp: timestamp(), ...metadata },
  });
}

function check({ metadata }: KubeObject, expected: Preconditions = {}): void {
  for (const field of ['uid', 'resourceVersion'] as const) {
    if (expected[field] && expected[field] !== metadata[field]) {
      const message = `Precondition failed: the ${field} of "${metadata.name}" is not ${expected[field]}`;
      throw new StatusError(409, 'Conflict', message);
    }
  }
}

function store(
  { cluster, query }: LightRequest,
  object: KubeObject,
): KubeObject {
  return query.has('dryRun') ? object : cluster.put(object);
}

function discard(
  { cluster, query }: LightRequest,
  object: KubeObject,
): KubeObject {
  if (!query.has('dryRun')) {
    cluster.remove(object);
  }
  return object;
}
