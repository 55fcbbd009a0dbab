import {
  type KubeKind,
  type KubeObject,
  trimObject,
} from 'backstage-plugin-hosted-clusters-node/internal';
import type { PooledKubeClient } from '../../kube/createKubeClient';
import type { Selection } from '../../kube/KubeClient';
import { isKubeError, KubeError } from '../../kube/KubeError';

/** Of one kind, for one cluster. */
const MAX_OBJECTS = 3_000;
const SHARE_FOR = 2_000;
const NOT_SERVED_FOR = 60_000;

/** Lists trimmed objects from one API, without asking it the same thing again and again. */
export class EvidenceSource {
  private readonly shared = new Map<string, Promise<KubeObject[]>>();
  private readonly notServedUntil = new Map<string, number>();

  constructor(readonly client: PooledKubeClient) {}

  /** A kind that is not served has no objects. */
  async list(kind: KubeKind, selection: Selection): Promise<KubeObject[]> {
    const key = `${kind.apiVersion}/${kind.kind}`;
    if (performance.now() < (this.notServedUntil.get(key) ?? 0)) {
      return [];
    }
    try {
      return await this.read(kind, selection);
    } catch (error) {
      if (!isKubeError(error, 'not-served')) {
        throw error;
      }
      this.notServedUntil.set(key, performance.now() + NOT_SERVED_FOR);
      return [];
    }
  }

  /** For what all clusters on a hub have in common: those that ask at about the same time get one answer. */
  listShared(kind: KubeKind, selection: Selection): Promise<KubeObject[]> {
    const key = JSON.stringify([kind.apiVersion, kind.kind, selection]);
    let objects = this.shared.get(key);
    if (!objects) {
      objects = this.list(kind, selection).finally(() => {
        setTimeout(() => this.shared.delete(key), SHARE_FOR).unref();
      });
      this.shared.set(key, objects);
    }
    return objects;
  }

  private async read(
    kind: KubeKind,
    selection: Selection,
  ): Promise<KubeObject[]> {
    const objects: KubeObject[] = [];
    let count = 0;
    for await (const { items } of this.client.pages(kind, selection)) {
      count += items.length;
      // A part would make the rest look absent.
      if (count > MAX_OBJECTS) {
        throw new KubeError(
          `There are more than ${MAX_OBJECTS}, which is too many to read.`,
          'failed',
        );
      }
      objects.push(...items.flatMap(item => trimObject(item) ?? []));
    }
    return objects;
  }
}
