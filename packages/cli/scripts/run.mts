// Runs the CLI from the checkout, and bundles it first if a source has changed.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

const root = path.dirname(import.meta.dirname);
const folder = path.join(root, '.cache');
const stamp = path.join(folder, 'sources.txt');

const changedAt = (file: string): number =>
  fs.statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? Infinity;

function isCurrent(): boolean {
  if (!fs.existsSync(stamp)) {
    return false;
  }
  const [startedAt, ...sources] = fs.readFileSync(stamp, 'utf8').split('\n');
  return sources.every(
    source => changedAt(path.join(root, source)) < Number(startedAt),
  );
}

if (!isCurrent()) {
  const startedAt = Date.now();
  const { bundle } = await import('./bundle.mts');
  // The bundler has said what is wrong. Exit code 1 would pass for a finding.
  const sources = (await bundle(folder).catch(() => process.exit(70)))
    .map(source => path.relative(root, source))
    .filter(source => !source.includes('node_modules'));
  const draft = `${stamp}.${process.pid}`;
  fs.writeFileSync(
    draft,
    [startedAt, '../../yarn.lock', ...sources].join('\n'),
  );
  fs.renameSync(draft, stamp);
}
await import(pathToFileURL(path.join(folder, 'index.mjs')).href);
