// Builds the published package: the bundle, and the licences of the libraries in it.
import fs from 'node:fs';
import path from 'node:path';
import { bundle } from './bundle.mts';

const dist = path.join(path.dirname(import.meta.dirname), 'dist');

function noticeOf(library: string): string {
  const read = (file: string): string =>
    fs.readFileSync(path.join(library, file), 'utf8');
  const { name, version, license } = JSON.parse(read('package.json'));
  const texts = fs
    .readdirSync(library)
    .filter(file => /^(licen[cs]e|notice)/i.test(file))
    .map(read);
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

fs.rmSync(dist, { recursive: true, force: true });
const libraries = new Set(
  (await bundle(dist)).flatMap(
    file => /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? [],
  ),
);
fs.writeFileSync(
  path.join(dist, 'THIRD-PARTY-NOTICES.txt'),
  [...libraries]
    .sort()
    .map(noticeOf)
    .join(`\n\n${'-'.repeat(80)}\n\n`),
);
