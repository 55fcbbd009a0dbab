import { randomUUID } from 'node:crypto';
import { Session } from 'node:inspector/promises';

async function withInspector(work) {
  const session = new Session();
  session.connect();
  try {
    return await work(session);
  } finally {
    await new Promise(setImmediate);
    session.disconnect();
  }
}

export const collectGarbage = () =>
  withInspector(session => session.post('HeapProfiler.collectGarbage'));

/** Every key that is text, of every live Map and Set that this test file's code has made. */
export const keysInMemory = () =>
  withInspector(async session => {
    // Jest gives each test file a context of its own, which this mark tells from the others.
    const mark = randomUUID();
    const contexts = [];
    globalThis[mark] = true;
    session.on('Runtime.executionContextCreated', ({ params }) =>
      contexts.push(params.context.id),
    );
    await session.post('Runtime.enable');
    const keys = [];
    for (const contextId of contexts) {
      for (const type of ['Map', 'Set']) {
        const { result: prototype } = await session.post('Runtime.evaluate', {
          contextId,
          expression: `globalThis['${mark}'] && ${type}.prototype`,
        });
        if (!prototype.objectId) {
          continue;
        }
        const { objects } = await session.post('Runtime.queryObjects', {
          prototypeObjectId: prototype.objectId,
        });
        // The prototypes of subclasses are among the objects, and have no keys.
        const { result } = await session.post('Runtime.callFunctionOn', {
          objectId: objects.objectId,
          returnByValue: true,
          functionDeclaration: `function () {
            return this.filter(one => !Object.hasOwn(one, 'constructor'))
              .flatMap(one => [...${type}.prototype.keys.call(one)])
              .filter(key => typeof key === 'string');
          }`,
        });
        keys.push(result.value);
      }
    }
    delete globalThis[mark];
    return keys.flat();
  });
