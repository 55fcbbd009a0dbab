import { pipeline } from 'node:stream/promises';
import type {
  KubeKind,
  KubeObject,
} from 'backstage-plugin-hosted-clusters-node/internal';
import split from 'split2';
import type { PooledKubeClient } from '../createKubeClient';
import { tooSlow } from '../errorFromNetwork';
import { errorFromStatus } from '../errorFromStatus';
import type { Selection } from '../KubeClient';
import type { Store } from './Store';

export interface WatchRequest<T extends KubeObject> {
  client: PooledKubeClient;
  kind: KubeKind;
  selection?: Selection;
  store: Store<T>;
  /** After how many milliseconds without an event or a bookmark to give it up. */
  timeout: number;
  /** After how many seconds the server is to end it, if sooner than usual. */
  lifetime?: number;
  /** Aborting it ends the watch. */
  controller: AbortController;
  onHeard(): void;
}

/** The server ends a watch after this, or up to twice this, so that watches which began together drift apart. */
const LIFETIME_SECONDS = 15 * 60;
/** Above the largest object that etcd stores. Whoever runs a guest must not be able to fill our memory. */
const MAX_EVENT_LENGTH = 4 * 2 ** 20;

/** Applies events to the store, from its position, until the server has ended the watch or it has gone quiet. */
export async function watchOnce<T extends KubeObject>({
  client: { transport, discovery },
  kind,
  selection = {},
  store,
  timeout,
  lifetime,
  controller,
  onHeard,
}: WatchRequest<T>): Promise<'ended' | 'quiet'> {
  let quiet = false;
  let watchdog: NodeJS.Timeout | undefined;
  try {
    const { namespace, labelSelector, fieldSelector } = selection;
    const query = {
      watch: true,
      allowWatchBookmarks: true,
      resourceVersion: store.position,
      timeoutSeconds:
        lifetime || Math.ceil(LIFETIME_SECONDS * (1 + Math.random())),
      labelSelector,
      fieldSelector,
    };
    watchdog = setTimeout(
      () => controller.abort(tooSlow()),
      transport.deadline,
    );
    const body = await discovery.at({ ...kind, namespace }, path =>
      transport.open(
        { method: 'GET', path, query, isProbe: true },
        controller.signal,
      ),
    );
    controller.signal.throwIfAborted();
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      quiet = true;
      controller.abort();
    }, timeout);
    onHeard();
    const onLine = (line: string): void => {
      const { type, object } = JSON.parse(line);
      if (type === 'ERROR') {
        const code = Number(object?.code);
        throw errorFromStatus(transport.subject, { code, body: object });
      }
      watchdog?.refresh();
      onHeard();
      store.apply(
        type,
        type === 'BOOKMARK' ? object : Object.assign(object, kind),
      );
    };
    await pipeline(
      body,
      split('\n', onLine, { maxLength: MAX_EVENT_LENGTH }).resume(),
    );
    return 'ended';
  } catch (error) {
    if (quiet) {
      return 'quiet';
    }
    throw transport.explain(error);
  } finally {
    clearTimeout(watchdog);
  }
}
