import type { KubeObject } from '../kube/KubeObject';

export interface Change {
  version: number;
  before?: KubeObject;
  after?: KubeObject;
}

export interface Watcher {
  onChange(change: Change): void;
  end(): void;
}

const HISTORY = 2000;

export function shelfKey(name: string, namespace = ''): string {
  return `${namespace}/${name}`;
}

/** The objects of one kind in one cluster, with their recent changes. */
export class Shelf {
  readonly watchers = new Set<Watcher>();
  readonly #objects = new Map<string, KubeObject>();
  #sortedKeys?: string[];
  #history: Change[] = [];
  #forgottenUpTo = 0;

  get(key: string): KubeObject | undefined {
    return this.#objects.get(key);
  }

  /** In the order of their keys, as etcd gives them. */
  *after(lastKey = ''): Generator<[string, KubeObject]> {
    this.#sortedKeys ??= [...this.#objects.keys()].sort();
    for (const key of this.#sortedKeys) {
      const object = key > lastKey && this.#objects.get(key);
      if (object) {
        yield [key, object];
      }
    }
  }

  write(key: string, after: KubeObject | undefined, version: number): void {
    const change = { version, before: this.#objects.get(key), after };
    if (after) {
      this.#objects.set(key, after);
    } else {
      this.#objects.delete(key);
    }
    if (!change.before) {
      this.#sortedKeys = undefined;
    }
    if (this.#history.push(change) > 2 * HISTORY) {
      this.#forgottenUpTo = this.#history[HISTORY - 1].version;
      this.#history = this.#history.slice(HISTORY);
    }
    this.watchers.forEach(watcher => watcher.onChange(change));
  }

  /** `undefined` if some of them have been forgotten. */
  changesSince(version: number): Change[] | undefined {
    return version < this.#forgottenUpTo
      ? undefined
      : this.#history.filter(change => change.version > version);
  }
}
