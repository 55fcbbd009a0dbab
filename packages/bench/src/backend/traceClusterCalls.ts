import { AsyncLocalStorage } from 'node:async_hooks';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';

/**
 * Counts the HTTPS calls that incoming requests cause, through undici or Node's own client, and not those of the
 * watches that run meanwhile. Returns a function that ends the count and gives it.
 */
export function traceClusterCalls(): () => number {
  const inRequest = new AsyncLocalStorage<boolean>();
  let calls = 0;
  const count = (message: unknown): void => {
    const { origin, protocol } = Object(message).request;
    calls += Number(
      Boolean(inRequest.getStore()) &&
        `${origin ?? protocol}`.startsWith('https:'),
    );
  };
  const listeners = Object.entries({
    'http.server.request.start': () => inRequest.enterWith(true),
    'http.client.request.created': count,
    'undici:request:create': count,
  });
  listeners.forEach(([channel, listener]) => subscribe(channel, listener));
  return () => {
    listeners.forEach(([channel, listener]) => unsubscribe(channel, listener));
    inRequest.disable();
    return calls;
  };
}
