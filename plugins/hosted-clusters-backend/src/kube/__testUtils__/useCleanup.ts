import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** What a test has begun ends after it, the latest first. */
export function useCleanup() {
  jest.setTimeout(240_000);
  const undos = [];
  afterEach(async () => {
    for (const undo of undos.splice(0).reverse()) {
      await undo();
    }
  });
  const defer = undo => void undos.push(undo);
  return {
    defer,
    async started(starting) {
      const thing = await starting;
      defer(() => thing.stop());
      return thing;
    },
    file(content) {
      const folder = mkdtempSync(join(tmpdir(), 'hosted-clusters-'));
      defer(() => rmSync(folder, { recursive: true }));
      writeFileSync(join(folder, 'file'), content);
      return join(folder, 'file');
    },
  };
}
