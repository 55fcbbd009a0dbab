import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** A new, empty folder for each test. */
export function useFolder() {
  const folder = {
    path: '',
    write(name, text = '') {
      const file = join(folder.path, name);
      fs.mkdirSync(dirname(file), { recursive: true });
      fs.writeFileSync(file, text);
      return file;
    },
    list: () => fs.readdirSync(folder.path).filter(name => name[0] !== '.'),
  };
  beforeEach(() => {
    folder.path = fs.mkdtempSync(join(tmpdir(), 'hosted-clusters-'));
  });
  afterEach(() => fs.rmSync(folder.path, { recursive: true }));
  return folder;
}
