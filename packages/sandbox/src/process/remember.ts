import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';

export async function recall<T>(path: string): Promise<T | undefined> {
  return existsSync(path)
    ? (JSON.parse(await readFile(path, 'utf8')) as T)
    : undefined;
}

/** Writes JSON so that a kill leaves either the old file or the new. */
export async function store(path: string, value: unknown): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(`${path}.new`, JSON.stringify(value), { mode: 0o600 });
  await rename(`${path}.new`, path);
}

/** The value that an earlier run stored at `path`, or else a new one. */
export async function remember<T>(
  path: string,
  make: () => Promise<T>,
): Promise<T> {
  const known = await recall<T>(path);
  if (known !== undefined) {
    return known;
  }
  const value = await make();
  await store(path, value);
  return value;
}
