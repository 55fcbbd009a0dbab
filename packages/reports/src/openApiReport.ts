import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { createGenerator } from 'ts-json-schema-generator';
import { parseDocument } from 'yaml';
import { ROOT, type Report } from './root';

const DOCUMENT = join(ROOT, 'plugins/hosted-clusters-backend/openapi.yaml');
const TYPES = join(ROOT, 'plugins/hosted-clusters-common/src/types/index.ts');

/** The OpenAPI document, with the schemas that its paths refer to made afresh from the shared types. */
export async function openApiReport(): Promise<Report> {
  const document = parseDocument(await readFile(DOCUMENT, 'utf8'));
  document.setIn(['components', 'schemas'], {});
  const names = new Set(
    [...String(document).matchAll(/#\/components\/schemas\/(\w+)/g)].map(
      ([, name]) => name,
    ),
  );

  const generator = createGenerator({ path: TYPES, skipTypeCheck: true });
  const definitions = [...names].flatMap(name =>
    Object.entries(generator.createSchema(name).definitions ?? {}),
  );
  const sorted = Object.fromEntries(
    definitions.sort(([a], [b]) => a.localeCompare(b)),
  );
  document.setIn(
    ['components', 'schemas'],
    JSON.parse(
      JSON.stringify(sorted).replaceAll(
        '#/definitions/',
        '#/components/schemas/',
      ),
    ),
  );

  const options = { ...(await resolveConfig(DOCUMENT)), filepath: DOCUMENT };
  return {
    path: DOCUMENT,
    content: await format(document.toString({ lineWidth: 0 }), options),
  };
}
