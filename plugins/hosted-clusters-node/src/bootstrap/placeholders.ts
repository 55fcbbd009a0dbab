import { InputError } from '@backstage/errors';

const PLACEHOLDER = /\{\{\s*cluster\.([^\s{}]*)\s*\}\}/g;

/** What YAML makes of a placeholder that begins a value without quotes. */
const UNQUOTED = /"\{ (cluster\.\w+) \}":null/;

export const PLACEHOLDER_NAMES = [
  'name',
  'domain',
  'appsDomain',
  'apiUrl',
] as const;

type Values = Partial<Record<(typeof PLACEHOLDER_NAMES)[number], string>>;

/** The names in each `{{ cluster.NAME }}` that occurs anywhere in a value. */
function placeholdersIn(value: unknown): string[] {
  const matches = JSON.stringify(value).matchAll(PLACEHOLDER);
  return [...new Set([...matches].map(([, name]) => name))];
}

/** Fills in placeholders in keys and strings, and throws for one that has no value. Other templates' braces stay. */
export function fillPlaceholders<T>(value: T, values: Values): T {
  const json = JSON.stringify(value).replace(
    PLACEHOLDER,
    (_, name: keyof Values) => {
      if (!values[name]) {
        throw new InputError(
          `A manifest uses cluster.${name}, which the cluster does not report.`,
        );
      }
      return JSON.stringify(values[name]).slice(1, -1);
    },
  );
  return JSON.parse(json);
}

/** A zod refinement that refuses placeholders other than those named, and any that lacks its quotes. */
export function onlyPlaceholders(
  known: readonly string[],
): (value: unknown, context: { addIssue(message: string): void }) => void {
  return (value, context) => {
    const [, unquoted] = UNQUOTED.exec(JSON.stringify(value)) ?? [];
    if (unquoted) {
      context.addIssue(`needs quotes around '{{ ${unquoted} }}'`);
    }
    for (const name of placeholdersIn(value)) {
      if (!known.includes(name)) {
        context.addIssue(
          `has the unknown placeholder cluster.${name}; use ${known
            .map(each => `cluster.${each}`)
            .join(', ')}`,
        );
      }
    }
  };
}
