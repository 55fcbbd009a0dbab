import type { KubeObject } from 'backstage-plugin-hosted-clusters-node/internal';
import type { Page } from '../createKubeClient';

export interface StoreOptions<T> {
  /** Drops what need not be kept, or the whole object. */
  trim?(object: T): T | undefined;
  onChange?(before: T | undefined, after: T | undefined): void;
}

export function keyOf({ metadata }: KubeObject): string {
  return `${metadata.namespace ?? ''}/${metadata.name}`;
}

/** The resource versions of one kind are decimal integers of any length, in order. */
function isAfter(a = '', b = ''): boolean {
  return a.length === b.length ? a > b : a.length > b.length;
}

/** The objects of one kind, as a list-and-watch and our own writes have shown them. */
export class Store<T extends KubeObject> {
  /** How far the list-and-watch has come. */
  position = '';
  private readonly objects = new Map<string, T>();
  /** Keys whose object came from a write, which the list-and-watch has yet to reach. */
  private readonly ahead = new Set<string>();

  constructor(private readonly options: StoreOptions<T> = {}) {}

  get size(): number {
    return this.objects.size;
  }

  get(key: string): T | undefined {
    return this.objects.get(key);
  }

  items(): T[] {
    return [...this.objects.values()];
  }

  /** True when a cluster at this version has gone back in time, as after a restore. */
  isAheadOf(version: string | undefined): boolean {
    return isAfter(this.position, version);
  }

  /** Takes in a write's result, unless the watch has passed it, and so may have seen it deleted. */
  observe(object: T): void {
    const key = keyOf(object);
    const version = object.metadata.resourceVersion;
    if (
      isAfter(version, this.position) &&
      isAfter(version, this.objects.get(key)?.metadata.resourceVersion)
    ) {
      this.ahead.add(key);
      this.put(key, object);
    }
  }

  apply(type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK', object: T): void {
    this.position = object.metadata.resourceVersion ?? this.position;
    if (type !== 'BOOKMARK') {
      this.accept(keyOf(object), type === 'DELETED' ? undefined : object);
    }
  }

  /** Makes the store equal to a list. Nothing is removed unless the list is read to its end. */
  async replace(pages: AsyncIterable<Page<T>>): Promise<void> {
    // The list is newer than every write so far, even if a restored etcd gives it a lower version.
    this.ahead.clear();
    const listed = new Set<string>();
    for await (const page of pages) {
      this.position = page.resourceVersion;
      for (const object of page.items) {
        const key = keyOf(object);
        listed.add(key);
        this.accept(key, object);
      }
    }
    for (const key of this.objects.keys()) {
      if (!listed.has(key)) {
        this.accept(key, undefined);
      }
    }
  }

  clear(): void {
    this.ahead.clear();
    for (const key of this.objects.keys()) {
      this.put(key, undefined);
    }
  }

  private accept(key: string, object: T | undefined): void {
    const held = this.objects.get(key)?.metadata;
    if (this.ahead.has(key) && isAfter(held?.resourceVersion, this.position)) {
      return;
    }
    this.ahead.delete(key);
    const unchanged =
      held?.resourceVersion !== undefined &&
      held.resourceVersion === object?.metadata.resourceVersion &&
      held.uid === object.metadata.uid;
    if (!unchanged) {
      this.put(key, object);
    }
  }

  private put(key: string, object: T | undefined): void {
    const { trim, onChange } = this.options;
    const before = this.objects.get(key);
    const after = object && trim ? trim(object) : object;
    if (after) {
      this.objects.set(key, after);
    } else {
      this.objects.delete(key);
    }
    if (before || after) {
      onChange?.(before, after);
    }
  }
}
