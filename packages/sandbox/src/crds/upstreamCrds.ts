import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import type { Crd } from './shortCrd';
import { upstreamDir } from './upstreamDir';

/**
 * Real CRDs from a file or folder under `UPSTREAM_DIR/crds`, such as `guest`
 * or `hub/managedclusters.yaml`. Throws if there is no `UPSTREAM_DIR`.
 */
export function upstreamCrds(path: string): Crd[] {
  const dir = upstreamDir();
  if (!dir) {
    throw new Error(`The real CRDs in ${path} need UPSTREAM_DIR to be set`);
  }
  const source = join(dir, 'crds', path);
  const files = path.endsWith('.yaml')
    ? [source]
    : readdirSync(source).map(name => join(source, name));
  return files.map(file => {
    const { status: _, ...crd } = parse(readFileSync(file, 'utf8')) as Crd;
    return crd as Crd;
  });
}

export function preferReal(short: Crd[], real: Crd[]): Crd[] {
  const byName = new Map([...short, ...real].map(c => [c.metadata.name, c]));
  return [...byName.values()];
}
