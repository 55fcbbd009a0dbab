import { Session } from 'node:inspector/promises';

export async function collectGarbage() {
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage');
  await new Promise(setImmediate);
  session.disconnect();
}

/**
 * Notes each Map and Set of this test file's code that is given a text as key. The inspector could find them too, but
 * crashes Node when it meets the collected context of an earlier test file.
 */
export function trackKeys() {
  const known = new WeakSet();
  const collections = [];
  const undo = [
    [Map.prototype, 'set'],
    [Set.prototype, 'add'],
  ].map(([prototype, name]) => {
    const original = prototype[name];
    // Not `jest.spyOn`, whose record of calls would keep everything alive.
    prototype[name] = function put(key, value) {
      if (typeof key === 'string' && !known.has(this)) {
        known.add(this);
        collections.push(new WeakRef(this));
      }
      return original.call(this, key, value);
    };
    return () => (prototype[name] = original);
  });
  return {
    stop: () => undo.forEach(restore => restore()),
    async inMemory() {
      await collectGarbage();
      return collections
        .flatMap(reference => [...(reference.deref()?.keys() ?? [])])
        .filter(key => typeof key === 'string');
    },
  };
}
