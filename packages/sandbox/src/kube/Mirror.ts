import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { KubeClient } from './KubeClient';
import { hasStatus } from './KubeError';
import type { KindRef, KubeObject } from './KubeObject';

export interface MirrorOptions<T> {
  signal: AbortSignal;
  onChange(object: T): void;
  metadataOnly?: boolean;
}

const RETRY_MS = 1000;
const TOMBSTONES = 10_000;

export function metadataOnly(as: string): string {
  return `application/json;as=${as};g=meta.k8s.io;v=v1`;
}

function keyOf(name: string, namespace = ''): string {
  return `${namespace}/${name}`;
}

/** A copy of all objects of one kind, kept by list and watch until `signal` aborts. */
export class Mirror<T extends KubeObject = KubeObject> {
  /** Resolves after the first list. */
  readonly synced: Promise<void>;
  protected readonly client: KubeClient;
  protected readonly kind: KindRef;
  readonly #options: MirrorOptions<T>;
  readonly #objects = new Map<string, T>();
  readonly #deleted = new Set<string | undefined>();

  constructor(client: KubeClient, kind: KindRef, options: MirrorOptions<T>) {
    this.client = client;
    this.kind = { apiVersion: kind.apiVersion, kind: kind.kind };
    this.#options = options;
    // Every mirror of a server listens to one signal.
    setMaxListeners(0, options.signal);
    this.synced = new Promise(resolve => this.#run(resolve));
  }

  get(name: string, namespace?: string): T | undefined {
    return this.#objects.get(keyOf(name, namespace));
  }

  all(): T[] {
    return [...this.#objects.values()];
  }

  /** Keeps an object unless something newer is known: a write's reply races its watch event. */
  protected keep(object: T): T {
    const { name, namespace, uid, resourceVersion } = object.metadata;
    const known = this.get(name, namespace)?.metadata.resourceVersion ?? 0;
    const typed = { ...object, ...this.kind };
    if (!this.#deleted.has(uid) && Number(resourceVersion) >= Number(known)) {
      this.#objects.set(keyOf(name, namespace), typed);
    }
    return typed;
  }

  #forget(object: T): void {
    const { name, namespace, uid } = object.metadata;
    if (this.#deleted.size > TOMBSTONES) {
      this.#deleted.clear();
    }
    this.#deleted.add(uid);
    if (this.get(name, namespace)?.metadata.uid === uid) {
      this.#objects.delete(keyOf(name, namespace));
    }
    this.#options.onChange(object);
  }

  async #run(onSynced: () => void): Promise<void> {
    const { signal } = this.#options;
    while (!signal.aborted) {
      const before = this.all();
      try {
        const path = await this.client.collectionPath(this.kind);
        const version = await this.#list(path, before);
        onSynced();
        await this.#watch(path, version);
      } catch (error) {
        if (hasStatus(error, 404)) {
          before.forEach(object => this.#forget(object));
          onSynced();
        }
      }
      await sleep(RETRY_MS, undefined, { signal }).catch(() => {});
    }
    onSynced();
  }

  async #list(path: string, before: T[]): Promise<string> {
    const list = await this.client.request<{
      items: T[] | null;
      metadata: { resourceVersion: string };
    }>('GET', path, this.#request('PartialObjectMetadataList'));
    const items = list.items ?? [];
    const listed = new Set(items.map(item => item.metadata.uid));
    before
      .filter(object => !listed.has(object.metadata.uid))
      .forEach(object => this.#forget(object));
    items.forEach(item => this.#options.onChange(this.keep(item)));
    return list.metadata.resourceVersion;
  }

  async #watch(path: string, version: string): Promise<void> {
    const response = await this.client.stream(
      'GET',
      `${path}?watch=true&resourceVersion=${version}`,
      this.#request('PartialObjectMetadata'),
    );
    let rest = '';
    for await (const chunk of response.setEncoding('utf8')) {
      const lines = (rest + chunk).split('\n');
      rest = lines.pop() ?? '';
      for (const line of lines) {
        const { type, object } = JSON.parse(line) as {
          type: string;
          object: T;
        };
        if (type === 'DELETED') {
          this.#forget(object);
        } else if (type !== 'ERROR') {
          this.#options.onChange(this.keep(object));
        }
      }
    }
  }

  #request(as: string): { signal: AbortSignal; accept?: string } {
    const { signal } = this.#options;
    return this.#options.metadataOnly
      ? { signal, accept: metadataOnly(as) }
      : { signal };
  }
}
