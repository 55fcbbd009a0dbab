import { readFileSync } from 'node:fs';
import { resolvePackagePath } from '@backstage/backend-plugin-api';
import { parse } from 'yaml';

export const fromPackage = path =>
  resolvePackagePath('backstage-plugin-hosted-clusters-backend', path);

export const manual = readFileSync(
  fromPackage('../../docs/configuration.md'),
  'utf8',
);

/** The YAML blocks of docs/configuration.md that have this title. */
export function examples(title) {
  const blocks = manual.matchAll(
    new RegExp(`^\`\`\`yaml title="${title}"\\n([^]*?)^\`\`\``, 'gm'),
  );
  return [...blocks].map(([, text]) => parse(text));
}
