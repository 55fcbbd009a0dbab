import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { createGenerator, type Schema } from 'ts-json-schema-generator';
import { parseDocument } from 'yaml';
import { ROOT, type Report } from './root';

const DOCUMENT = join(ROOT, 'plugins/hosted-clusters-backend/openapi.yaml');
const TYPES = join(ROOT, 'plugins/hosted-clusters-common/src/types/index.ts');

/** The backend refuses a field of a request that it does not know. Any other schema is in a reply, which may grow. */
const REQUESTS = ['ClusterRequestInput', 'ClusterChangeInput'];

type Definition = NonNullable<Schema['definitions']>[string];

const mapNodes = <T>(
  tree: T,
  change: (key: string, value: unknown) => unknown,
): T => JSON.parse(JSON.stringify(tree, change));

function openUp(definition: Definition): Definition {
  return mapNodes(definition, (key, value) =>
    key === 'additionalProperties' && value === false ? undefined : value,
  );
}

/** The generator has no name for the recursive types of `@backstage/types`, and writes them out at each use. */
function nameJsonTypes(
  generated: Record<string, Definition>,
): Record<string, Definition> {
  const ref = (name: string): Schema => ({ $ref: `#/definitions/${name}` });
  const isAlias = (name: string): boolean => name.startsWith('alias-');
  const named = Object.entries(generated).filter(([name]) => !isAlias(name));
  return {
    ...mapNodes(Object.fromEntries(named), (_, value) => {
      const { additionalProperties = {} } = Object(value);
      return JSON.stringify(additionalProperties).includes('/alias-')
        ? ref('JsonObject')
        : value;
    }),
    JsonObject: { type: 'object', additionalProperties: ref('JsonValue') },
    JsonValue: {
      anyOf: [
        ref('JsonObject'),
        { type: 'array', items: ref('JsonValue') },
        { type: ['number', 'string', 'boolean', 'null'] },
      ],
    },
  };
}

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
  const generated = [...names].flatMap(name =>
    Object.entries(generator.createSchema(name).definitions ?? {}),
  );
  const sorted = Object.fromEntries(
    Object.entries(nameJsonTypes(Object.fromEntries(generated)))
      .sort(([a], [b]) => a.localeCompare(b))
      .map(([name, definition]) => [
        name,
        REQUESTS.includes(name) ? definition : openUp(definition),
      ]),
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
