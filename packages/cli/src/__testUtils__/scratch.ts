import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** Gives a function that writes files into a new folder. All are removed after the file's tests. */
export function scratch() {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'cli-test-'));
  afterAll(() => fs.rmSync(root, { recursive: true }));
  return (files: Record<string, string | Buffer> = {}) => {
    const folder = fs.mkdtempSync(path.join(root, 'in-'));
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      fs.writeFileSync(path.join(folder, name), content);
    }
    return folder;
  };
}
