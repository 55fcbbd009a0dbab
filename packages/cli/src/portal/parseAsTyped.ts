import { parseYaml } from 'backstage-plugin-hosted-clusters-node/internal';
import { CORE_SCHEMA, load, Type } from 'js-yaml';
import { CliError } from '../CliError';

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

/** Leaves the word `null` as text too, so that only a key with nothing after it has no value. */
const NULL_AS_TEXT = AS_TEXT.extend({
  implicit: [
    new Type('tag:yaml.org,2002:null', {
      kind: 'scalar',
      resolve: () => false,
    }),
  ],
});

/** YAML takes a pool whose lines are commented out for `null`, which would remove it with its disks. */
function refuseEmptyPools(text: string): void {
  const { pools } = Object(load(text, { schema: NULL_AS_TEXT, json: true }));
  const empty = Object.keys(Object(pools)).find(name => pools[name] === null);
  if (empty !== undefined) {
    throw new CliError(
      `--file: pools.${empty} has nothing under it. Give its workers, or write null to remove the pool.`,
    );
  }
}

/** The fields of a request or a change, in which `0042` and `4.20` stay as they are. Undefined if the text is no mapping. */
export function parseAsTyped(
  text: string,
): Record<string, unknown> | undefined {
  const fields = parseYaml(text);
  if (!fields || typeof fields !== 'object' || Array.isArray(fields)) {
    return undefined;
  }
  refuseEmptyPools(text);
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
