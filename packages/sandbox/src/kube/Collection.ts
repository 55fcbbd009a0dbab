import type { KubeObject } from './KubeObject';
import { Mirror } from './Mirror';

/** A mirror that can be written through, so that a reconcile sees the last one's writes. */
export class Collection<T extends KubeObject = KubeObject> extends Mirror<T> {
  /** As `get`, but asks the server before it says that there is none. */
  async confirm(name: string, namespace?: string): Promise<T | undefined> {
    const { apiVersion, kind } = this.kind;
    return (
      this.get(name, namespace) ??
      (await this.client.find<T>(apiVersion, kind, name, namespace))
    );
  }

  async create(object: T): Promise<T> {
    return this.keep(await this.client.create(object));
  }

  /** Fails with 409 if the object has changed since it was read. */
  async patch(
    object: T,
    patch: { metadata?: object; spec?: object },
  ): Promise<T> {
    const { resourceVersion } = object.metadata;
    const metadata = { ...patch.metadata, resourceVersion };
    return this.keep(await this.client.patch(object, { ...patch, metadata }));
  }

  async setStatus(object: T, status: object): Promise<T> {
    return this.keep(await this.client.setStatus(object, status));
  }

  async delete(object: T): Promise<void> {
    const { uid, deletionTimestamp } = object.metadata;
    if (!deletionTimestamp) {
      await this.client.delete(object, { preconditions: { uid } });
    }
  }

  async removeFinalizer(object: T, finalizer: string): Promise<void> {
    const { finalizers: all = [] } = object.metadata;
    if (all.includes(finalizer)) {
      const finalizers = all.filter(name => name !== finalizer);
      await this.patch(object, { metadata: { finalizers } });
    }
  }
}
