export function fakeSignals() {
  const listeners = new Set<{ onMessage(message: never): void }>();
  return {
    subscribe(_channel: string, onMessage: (message: never) => void) {
      const listener = { onMessage };
      listeners.add(listener);
      return { unsubscribe: () => void listeners.delete(listener) };
    },
    send: (message = {}) =>
      [...listeners].forEach(({ onMessage }) => onMessage(message as never)),
    /** As the server closing the socket: what has subscribed so far hears no more. */
    close: () => listeners.clear(),
  };
}
