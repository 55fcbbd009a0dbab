import { isDeepStrictEqual } from 'node:util';
import { stamp, type WithConditions } from './conditions';
import type { KubeClient } from './KubeClient';
import type { KubeObject, ObjectRef } from './KubeObject';

function keyOf({ kind, metadata }: ObjectRef): string {
  return `${kind}/${metadata.namespace ?? ''}/${metadata.name}`;
}

/**
 * Keeps a set of objects on a server. It writes an object only when what is
 * wanted of it changes, so that a change made by hand stays until then.
 */
export class Projection {
  readonly #client: KubeClient;
  readonly #written = new Map<string, KubeObject>();

  /** `existing` are objects of an earlier run, to be removed unless they are still wanted. */
  constructor(client: KubeClient, existing: KubeObject[] = []) {
    this.#client = client;
    existing.forEach(object => this.#written.set(keyOf(object), object));
  }

  async sync(wanted: KubeObject[], firstSeen?: string): Promise<void> {
    for (const object of wanted) {
      if (!isDeepStrictEqual(this.#written.get(keyOf(object)), object)) {
        await this.#write(object, firstSeen);
        this.#written.set(keyOf(object), object);
      }
    }
    const keys = new Set(wanted.map(keyOf));
    for (const [key, object] of this.#written) {
      if (!keys.has(key)) {
        await this.#client.delete(object, { gracePeriodSeconds: 0 });
        this.#written.delete(key);
      }
    }
  }

  async #write(object: KubeObject, firstSeen?: string): Promise<void> {
    const stored = await this.#client.apply<KubeObject>({
      ...object,
      status: undefined,
    });
    if (object.status) {
      const status = object.status as WithConditions;
      await this.#client.setStatus(
        stored,
        stamp(status, stored.status, firstSeen),
      );
    }
  }
}
