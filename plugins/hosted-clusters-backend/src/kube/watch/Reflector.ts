import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type {
  KubeKind,
  KubeObject,
} from 'backstage-plugin-hosted-clusters-node/internal';
import { outsideRequest } from '../../outsideRequest';
import type { PooledKubeClient } from '../createKubeClient';
import { tooSlow } from '../errorFromNetwork';
import type { Selection } from '../KubeClient';
import { isKubeError, KubeError } from '../KubeError';
import { Backoff, type Ceiling } from './Backoff';
import { Store, type StoreOptions } from './Store';
import { watchOnce } from './watchOnce';

export type WatchState =
  'pending' | 'synced' | 'stale' | 'not-served' | 'forbidden';

/** All in milliseconds. */
export interface WatchTiming {
  /**
   * How long a watch may be quiet before it is opened anew. Bookmarks come each minute, but are not promised, so only
   * a call can tell a quiet cluster from a dead connection. Silence is noticed within this and the call's deadline.
   */
  timeout: number;
  /** How long a kind that had objects must be missing before they are taken to be gone, and how long a broken watch
   * may wait for its turn before its data is stale. */
  grace: number;
  /** The longest wait between two attempts to reach the cluster. */
  outage: Ceiling;
  /** The longest wait before asking again for a kind that is not served or is forbidden. */
  absence: Ceiling;
}

export const DEFAULT_TIMING: WatchTiming = {
  timeout: 65_000,
  grace: 10_000,
  outage: { atFirst: 4_000, atLast: 4_000 },
  absence: { atFirst: 4_000, atLast: 30_000 },
};

/** However long a server asks us to stay away. */
const LONGEST_RETRY_AFTER = 60_000;

export interface ReflectorOptions<T> extends StoreOptions<T> {
  selection?: Selection;
  timing?: Partial<WatchTiming>;
  /** Called when `state` or `error` has changed. */
  onState?(): void;
  /** Holds back the next attempt after a failure, beyond its backoff. */
  awaitTurn?(): Promise<void>;
}

/** Keeps a store equal to one kind in a cluster, by listing and then watching, through any outage. */
export class Reflector<T extends KubeObject> {
  readonly store: Store<T>;
  state: WatchState = 'pending';
  /** Why it is neither synced nor pending. */
  error?: KubeError;
  /** When the cluster was last known to agree with the store, in epoch milliseconds. */
  heardAt?: number;
  private readonly timing: WatchTiming;
  private controller = new AbortController();
  private running?: Promise<void>;
  private stopped = false;
  private mustList = true;
  /** In a row. */
  private failures = 0;
  /** True from a watch's going quiet until the next one is answered. */
  private wentQuiet = false;
  private missingSince?: number;
  /** Runs between two watches. It bounds how long data passes for fresh, whatever the attempts are waiting for. */
  private unheard?: NodeJS.Timeout;

  constructor(
    private readonly client: PooledKubeClient,
    readonly kind: KubeKind,
    private readonly options: ReflectorOptions<T> = {},
  ) {
    this.store = new Store(options);
    this.timing = { ...DEFAULT_TIMING, ...options.timing };
  }

  items(): T[] {
    return this.store.items();
  }

  get(name: string, namespace = ''): T | undefined {
    return this.store.get(`${namespace}/${name}`);
  }

  start(): void {
    this.running ??= outsideRequest(() => this.run());
  }

  /** A list that is under way ends only when the client is closed. */
  async stop(): Promise<void> {
    this.stopped = true;
    this.controller.abort();
    await this.running;
  }

  /** Cuts short a wait after a failure, as there is reason to think that the cluster is back. */
  retryNow(): void {
    if (this.state !== 'synced') {
      this.controller.abort();
    }
  }

  private async run(): Promise<void> {
    const outage = new Backoff(this.timing.outage);
    const absence = new Backoff(this.timing.absence);
    while (!this.stopped) {
      const { error, lasted } = await this.attempt();
      if (lasted) {
        this.failures = 0;
        outage.reset();
        absence.reset();
      }
      if (error) {
        this.fail(error);
        const absent = isKubeError(error, 'not-served', 'forbidden');
        await this.pause(
          (absent ? absence : outage).next() +
            Math.min(error.retryAfter ?? 0, LONGEST_RETRY_AFTER),
        );
      } else if (!lasted) {
        // A server that ends each watch at once must not make us spin.
        await this.pause(outage.next());
      }
    }
    clearTimeout(this.unheard);
  }

  /** `lasted` counts from the server's answer, since a call that waits in vain takes long too. */
  private async attempt(): Promise<{ error?: KubeError; lasted: boolean }> {
    let openedAt: number | undefined;
    let lastHeard: number | undefined;
    let error: KubeError | undefined;
    try {
      if (this.wentQuiet) {
        // A server takes a watch from a version that it has not reached, and sends nothing.
        const version = await this.client.version(
          this.kind,
          this.options.selection,
        );
        this.mustList ||= this.store.isAheadOf(version);
      }
      if (this.mustList) {
        await this.list();
        this.mustList = false;
      }
      await this.watch(() => {
        if (this.mustList) {
          // The data turned stale while this watch was being opened.
          this.controller.abort(tooSlow());
          return;
        }
        lastHeard = performance.now();
        openedAt ??= lastHeard;
        clearTimeout(this.unheard);
        this.heardAt = Date.now();
        this.missingSince = undefined;
        this.wentQuiet = false;
        // Not before the watch is open: a role that may list but not watch would flap.
        this.enter('synced');
      });
    } catch (thrown) {
      error = this.client.transport.explain(thrown);
    }
    if (lastHeard !== undefined) {
      this.awaitNextWatch(performance.now() - lastHeard);
    }
    const duration = performance.now() - (openedAt ?? Infinity);
    return {
      error,
      lasted: duration >= Math.min(1_000, this.timing.timeout / 2),
    };
  }

  private fail(error: KubeError): void {
    const silent =
      this.wentQuiet &&
      error.code === undefined &&
      error.reason === 'unreachable';
    this.wentQuiet = false;
    if (silent) {
      // Over HTTP/2 a retry would share the dead connection, as do the cluster's other watches.
      this.client.transport.reset();
    }
    const state = silent ? 'stale' : this.stateAfter(error);
    // A resumed watch cannot say when it has caught up, so only a list makes stale data fresh.
    // And a watch that the server itself has ended with an error would fail in the same place again.
    this.mustList ||= state !== 'synced' || error.code !== undefined;
    this.enter(state, state === 'synced' ? undefined : error);
    // After the state, so that those who hear of the objects' going can tell it from their deletion.
    if (state === 'not-served') {
      this.store.clear();
      this.heardAt = Date.now();
    }
  }

  private stateAfter(error: KubeError): WatchState {
    if (error.reason === 'not-served') {
      // A CRD's objects go before it does. One that vanishes with them may be an API server that is still starting.
      this.missingSince ??= performance.now();
      const sure =
        this.store.size === 0 ||
        performance.now() - this.missingSince >= this.timing.grace;
      return sure ? 'not-served' : 'stale';
    }
    this.missingSince = undefined;
    if (error.reason === 'forbidden') {
      return 'forbidden';
    }
    // Connections break and histories are compacted in the best of clusters. The retry tells that from an outage.
    const compacted = error.reason === 'expired' && !this.mustList;
    const passing =
      this.state === 'synced' &&
      (compacted || ++this.failures === 1) &&
      !error.retryAfter;
    return passing ? 'synced' : 'stale';
  }

  private async list(): Promise<void> {
    await this.store.replace(
      this.client.pages<T>(this.kind, this.options.selection),
    );
    this.heardAt = Date.now();
  }

  /** Leaves it at least one call's time, so that a pause of this process is not taken for the cluster's silence. */
  private awaitNextWatch(quietFor: number): void {
    const { transport } = this.client;
    this.unheard = setTimeout(
      () => this.turnStale(transport.explain(tooSlow())),
      Math.max(0, this.timing.timeout - quietFor) + transport.deadline,
    );
  }

  private turnStale(error: KubeError): void {
    if (this.state === 'synced') {
      this.mustList = true;
      this.enter('stale', error);
    }
  }

  private async watch(onHeard: () => void): Promise<void> {
    if (this.stopped) {
      return;
    }
    this.controller = new AbortController();
    // A proxy may hold back a watch's body until it ends. So the one after a quiet one is to end within our timeout.
    const lifetime = this.wentQuiet
      ? Math.floor((0.8 * this.timing.timeout) / 1000)
      : 0;
    const end = await watchOnce({
      client: this.client,
      kind: this.kind,
      selection: this.options.selection,
      store: this.store,
      timeout: this.timing.timeout,
      lifetime,
      controller: this.controller,
      onHeard,
    });
    this.wentQuiet = end === 'quiet';
    // Not even its end came through, so only a list can show what has changed.
    this.mustList ||= this.wentQuiet && lifetime > 0;
  }

  private async pause(duration: number): Promise<void> {
    if (!this.stopped) {
      this.controller = new AbortController();
      const { signal } = this.controller;
      await sleep(duration, undefined, { signal }).then(
        () => this.awaitTurn(signal),
        () => {},
      );
    }
  }

  /** After a mass disconnect the queue is long, and what waits in it must not pass for fresh. */
  private async awaitTurn(signal: AbortSignal): Promise<void> {
    const overdue = setTimeout(
      () =>
        this.turnStale(
          new KubeError(
            'The connection broke, and waits for its turn to be made again.',
            'unreachable',
          ),
        ),
      this.timing.grace,
    );
    await Promise.race([this.options.awaitTurn?.(), once(signal, 'abort')]);
    clearTimeout(overdue);
  }

  private enter(state: WatchState, error?: KubeError): void {
    if (state !== this.state || error?.message !== this.error?.message) {
      this.state = state;
      this.error = error;
      if (!this.stopped) {
        this.options.onState?.();
      }
    }
  }
}
