import type {
  KubeKind,
  KubeObject,
} from 'backstage-plugin-hosted-clusters-node';
import type { PooledKubeClient } from '../createKubeClient';
import { errorFromStatus } from '../errorFromStatus';
import type { Selection } from '../KubeClient';
import { KubeError } from '../KubeError';
import { readLines } from './readLines';
import type { Store } from './Store';

export interface WatchRequest<T extends KubeObject> {
  client: PooledKubeClient;
  kind: KubeKind;
  selection?: Selection;
  store: Store<T>;
  /** When the server is to end the watch, in milliseconds. */
  timeout: number;
  /** How long past that, or past its last event, it may stay silent. */
  grace: number;
  /** Aborting it ends the watch. */
  controller: AbortController;
  onHeard(): void;
}

/** The connection is open, and nothing comes through it. */
export class SilenceError extends KubeError {}

/** Applies events to the store, from its position, until the server ends the watch. */
export async function watchOnce<T extends KubeObject>({
  client: { transport, discovery },
  kind,
  selection = {},
  store,
  timeout,
  grace,
  controller,
  onHeard,
}: WatchRequest<T>): Promise<void> {
  let silent = false;
  const watchdog = setTimeout(() => {
    silent = true;
    controller.abort();
    // Over HTTP/2 a retry would share the dead connection.
    transport.reset();
  }, timeout + grace);

  try {
    const { namespace, labelSelector, fieldSelector } = selection;
    const query = {
      watch: true,
      allowWatchBookmarks: true,
      resourceVersion: store.position,
      timeoutSeconds: Math.ceil(timeout / 1000),
      labelSelector,
      fieldSelector,
    };
    const body = await discovery.at({ ...kind, namespace }, path =>
      transport.open({ method: 'GET', path, query }, controller.signal),
    );
    onHeard();
    await readLines(body, line => {
      const { type, object } = JSON.parse(line);
      if (type === 'ERROR') {
        const code = Number(object?.code);
        throw errorFromStatus(transport.subject, { code, body: object });
      }
      watchdog.refresh();
      onHeard();
      store.apply(type, Object.assign(object, kind));
    });
  } catch (error) {
    throw silent
      ? new SilenceError(
          `${transport.subject} has gone silent: its connection is open, but nothing arrives.`,
          'unreachable',
        )
      : transport.explain(error);
  } finally {
    clearTimeout(watchdog);
  }
}
