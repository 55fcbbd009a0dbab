import type {
  KubeKind,
  KubeObject,
} from 'backstage-plugin-hosted-clusters-node/internal';
import type { PooledKubeClient } from '../../kube/createKubeClient';
import type { Selection } from '../../kube/KubeClient';
import {
  Reflector,
  type ReflectorOptions,
  type WatchTiming,
} from '../../kube/watch/Reflector';

function dropManagedFields<T extends KubeObject>(object: T): T {
  Reflect.deleteProperty(object.metadata, 'managedFields');
  return object;
}

/** A hub's watches beyond its HostedClusters and NodePools. */
export class SharedWatches {
  private readonly byKey = new Map<string, Reflector<KubeObject>>();
  private readonly all: Reflector<KubeObject>[] = [];
  private stopped = false;

  constructor(
    private readonly client: PooledKubeClient,
    private readonly timing?: Partial<WatchTiming>,
  ) {}

  /** The first caller's `trim` holds for all who ask for the same kind and selection. */
  watch<T extends KubeObject>(
    { apiVersion, kind }: KubeKind,
    options: Selection & { trim?: (object: T) => T } = {},
  ): Reflector<T> {
    const { namespace, labelSelector, fieldSelector } = options;
    const selection = { namespace, labelSelector, fieldSelector };
    const key = JSON.stringify([apiVersion, kind, selection]);
    const reflector =
      (this.byKey.get(key) as Reflector<T> | undefined) ??
      this.begin(
        { apiVersion, kind },
        { selection, trim: options.trim ?? dropManagedFields },
      );
    this.byKey.set(key, reflector);
    return reflector;
  }

  /** A watch of the caller's own, which ends with the others. */
  begin<T extends KubeObject>(
    kind: KubeKind,
    options: ReflectorOptions<T>,
  ): Reflector<T> {
    const reflector = new Reflector(this.client, kind, {
      ...options,
      timing: { ...options.timing, ...this.timing },
    });
    this.all.push(reflector);
    if (!this.stopped) {
      reflector.start();
    }
    return reflector;
  }

  retryNow(): void {
    this.all.forEach(reflector => reflector.retryNow());
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await Promise.all(this.all.map(reflector => reflector.stop()));
  }
}
