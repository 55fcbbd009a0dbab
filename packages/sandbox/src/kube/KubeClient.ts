import { Connection } from './Connection';
import { hasStatus, KubeError } from './KubeError';
import type { KindRef, KubeObject, ObjectRef } from './KubeObject';

export interface ApiResource {
  name: string;
  kind: string;
  namespaced: boolean;
  verbs: string[];
}

const MERGE_PATCH = 'application/merge-patch+json';

export function groupPath(apiVersion: string): string {
  return apiVersion.includes('/')
    ? `/apis/${apiVersion}`
    : `/api/${apiVersion}`;
}

/**
 * A small Kubernetes client for tests and the stand-in operator.
 *
 * @example
 * ```ts
 * const secret = await admin.get('v1', 'Secret', 'pull', 'clusters');
 * await admin.patch(secret, { metadata: { labels: { a: 'b' } } });
 * await admin.delete(secret);
 * ```
 */
export class KubeClient extends Connection {
  readonly #resources = new Map<string, ApiResource[]>();

  /** Reads an object, and throws if there is none. */
  async get<T = KubeObject>(
    apiVersion: string,
    kind: string,
    name: string,
    namespace?: string,
  ): Promise<T> {
    const ref = { apiVersion, kind, metadata: { name, namespace } };
    return this.request<T>('GET', await this.objectPath(ref));
  }

  /** Reads an object; `undefined` if it or its API does not exist. */
  async find<T = KubeObject>(
    apiVersion: string,
    kind: string,
    name: string,
    namespace?: string,
  ): Promise<T | undefined> {
    return unlessMissing(this.get<T>(apiVersion, kind, name, namespace));
  }

  /** Lists a kind, in all namespaces unless one is given. */
  async list<T = KubeObject>(
    apiVersion: string,
    kind: string,
    options: { namespace?: string; labelSelector?: string } = {},
  ): Promise<T[]> {
    const { namespace, labelSelector = '' } = options;
    const path = await this.collectionPath({ apiVersion, kind }, namespace);
    const { items } = await this.request<{ items: T[] }>(
      'GET',
      `${path}?${new URLSearchParams({ labelSelector })}`,
    );
    return items.map(item => ({ ...item, apiVersion, kind }));
  }

  /** Creates an object. Its `status`, if it has one, is written too. */
  async create<T extends KubeObject>(object: T): Promise<T> {
    const path = await this.collectionPath(object, object.metadata.namespace);
    const created = await this.request<T>('POST', path, { body: object });
    return this.#withStatus(created, object.status);
  }

  /** Creates or updates by server-side apply. Its `status`, if it has one, is written too. */
  async apply<T extends KubeObject>(object: T): Promise<T> {
    const applied = await this.request<T>(
      'PATCH',
      `${await this.objectPath(object)}?fieldManager=sandbox&force=true`,
      { body: object, contentType: 'application/apply-patch+yaml' },
    );
    return this.#withStatus(applied, object.status);
  }

  /** Sends a JSON merge patch, in which `null` removes a field. */
  async patch<T extends ObjectRef>(object: T, patch: object): Promise<T> {
    return this.request<T>('PATCH', await this.objectPath(object), {
      body: patch,
      contentType: MERGE_PATCH,
    });
  }

  /** Merges `status` (the field's value, such as `{conditions}`) into the object's status. */
  async patchStatus<T extends ObjectRef>(
    object: T,
    status: unknown,
  ): Promise<T> {
    return this.request<T>('PATCH', `${await this.objectPath(object)}/status`, {
      body: { status },
      contentType: MERGE_PATCH,
    });
  }

  /** Replaces the given fields of a stored object's status. Unlike a merge patch, it can write `null`. */
  async setStatus<T extends KubeObject>(stored: T, status: object): Promise<T> {
    const value = { ...(stored.status ?? {}), ...status };
    return this.request<T>('PATCH', `${await this.objectPath(stored)}/status`, {
      body: [
        { op: 'test', path: '/metadata/uid', value: stored.metadata.uid },
        { op: 'add', path: '/status', value },
      ],
      contentType: 'application/json-patch+json',
    });
  }

  /** Starts a deletion. An object that is already gone is no error. */
  async delete(object: ObjectRef, deleteOptions?: object): Promise<void> {
    await unlessMissing(
      this.objectPath(object).then(path =>
        this.request('DELETE', path, { body: deleteOptions }),
      ),
    );
  }

  async objectPath(object: ObjectRef): Promise<string> {
    const { name, namespace } = object.metadata;
    const collection = await this.collectionPath(object, namespace);
    return `${collection}/${encodeURIComponent(name)}`;
  }

  async collectionPath(kind: KindRef, namespace?: string): Promise<string> {
    const { name, namespaced } = await this.#resource(kind);
    const scope = namespaced && namespace ? `/namespaces/${namespace}` : '';
    return `${groupPath(kind.apiVersion)}${scope}/${name}`;
  }

  /** What discovery lists for a group version now, without subresources. */
  async discover(apiVersion: string): Promise<ApiResource[]> {
    const { resources } = await this.request<{ resources: ApiResource[] }>(
      'GET',
      groupPath(apiVersion),
    );
    const found = resources.filter(({ name }) => !name.includes('/'));
    this.#resources.set(apiVersion, found);
    return found;
  }

  async #resource({ apiVersion, kind }: KindRef): Promise<ApiResource> {
    const isKind = (resource: ApiResource): boolean => resource.kind === kind;
    const resource =
      this.#resources.get(apiVersion)?.find(isKind) ??
      (await this.discover(apiVersion)).find(isKind);
    if (!resource) {
      throw new KubeError(404, `${apiVersion} ${kind} is not served`);
    }
    return resource;
  }

  async #withStatus<T extends KubeObject>(
    stored: T,
    status: unknown,
  ): Promise<T> {
    if (!status || JSON.stringify(status) === JSON.stringify(stored.status)) {
      return stored;
    }
    // A kind without the subresource has taken its status with the object.
    return (await unlessMissing(this.setStatus(stored, status))) ?? stored;
  }
}

export async function unlessMissing<T>(
  request: Promise<T>,
): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (hasStatus(error, 404)) {
      return undefined;
    }
    throw error;
  }
}
