import { parseYaml } from 'backstage-plugin-hosted-clusters-node/internal';
import { CORE_SCHEMA, load, Type } from 'js-yaml';

/** The fields in which the portal takes every value as text. */
const TEXT_FIELDS = [
  'name',
  'owner',
  'profile',
  'version',
  'reason',
  'labels',
  'pools',
  'proxy',
  'pullSecret',
  'maintenanceWindow',
];

/** Has `null` and merge keys, and leaves numbers and booleans as their text. */
const AS_TEXT = CORE_SCHEMA.extend({
  implicit: ['bool', 'int', 'float', 'merge'].map(
    name =>
      new Type(`tag:yaml.org,2002:${name}`, {
        kind: 'scalar',
        resolve: text => (text === '<<') === (name === 'merge'),
      }),
  ),
});

/** The fields of a request or a change, in which `0042` and `4.20` stay as they are. Undefined if the text is no mapping. */
export function parseAsTyped(
  text: string,
): Record<string, unknown> | undefined {
  const fields = parseYaml(text);
  if (!fields || typeof fields !== 'object' || Array.isArray(fields)) {
    return undefined;
  }
  const asText = load(text, { schema: AS_TEXT, json: true }) as Record<
    string,
    unknown
  >;
  return Object.fromEntries(
    Object.entries(fields).map(([key, value]) => [
      key,
      TEXT_FIELDS.includes(key) ? asText[key] : value,
    ]),
  );
}
