import {
  bootstrapSecretName,
  readFrozenBootstrap,
  type FrozenBootstrap,
  type HostedCluster,
  type KubeObject,
} from 'backstage-plugin-hosted-clusters-node/internal';
import { LRUCache } from 'lru-cache';
import type { Hub } from '../fleet/types';

const MAX_BYTES = 16 * 2 ** 20;

/** Reads bootstrap Secrets. They are immutable, so the search for drift need not ask the hub again. */
export class FrozenBootstraps {
  readonly #cache = new LRUCache<string, FrozenBootstrap>({
    maxSize: MAX_BYTES,
    sizeCalculation: frozen => JSON.stringify(frozen).length,
  });

  async read(
    hub: Hub,
    { metadata: { name, namespace, uid = '' } }: HostedCluster,
  ): Promise<FrozenBootstrap | undefined> {
    const known = this.#cache.get(uid);
    if (known) {
      return known;
    }
    const secret = await hub.client.find<
      KubeObject & { data?: Record<string, string> }
    >({
      apiVersion: 'v1',
      kind: 'Secret',
      namespace,
      name: bootstrapSecretName(name),
    });
    const frozen = secret && readFrozenBootstrap(secret);
    this.#cache.set(uid, frozen);
    return frozen;
  }
}
