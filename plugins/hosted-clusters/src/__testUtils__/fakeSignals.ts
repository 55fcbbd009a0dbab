export function fakeSignals() {
  const listeners = new Set<{ onMessage(message: never): void }>();
  return {
    subscribe(_channel: string, onMessage: (message: never) => void) {
      const listener = { onMessage };
      listeners.add(listener);
      return { unsubscribe: () => void listeners.delete(listener) };
    },
    send: () =>
      [...listeners].forEach(({ onMessage }) => onMessage({} as never)),
  };
}
