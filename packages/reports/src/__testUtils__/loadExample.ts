import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileFunction } from 'node:vm';
import { ModuleKind, transpile } from 'typescript';
import { ROOT } from '../root';

/** The exports of the TypeScript block with this title on a page of the manual. */
export function loadExample(page, title) {
  const [, after] = readFileSync(join(ROOT, page), 'utf8').split(
    `\`\`\`ts title="${title}"\n`,
  );
  const [source] = after.split('```');
  const exports = {};
  compileFunction(
    transpile(source, { module: ModuleKind.CommonJS, target: 'es2022' }),
    ['exports', 'require'],
  )(exports, require);
  return exports;
}
