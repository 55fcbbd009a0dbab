import { z } from 'zod';

/** Parses the config value found at `path`, or throws an error that names each bad key in full. */
export function parseConfig<T>(
  schema: z.ZodType<T>,
  value: unknown,
  path: string,
): T {
  const result = schema.safeParse(value);
  if (result.success) {
    return result.data;
  }
  const problems = result.error.issues.flatMap(issue => {
    const at = (...keys: string[]): string =>
      path + z.core.toDotPath(['_', ...issue.path, ...keys]).slice(1);
    return issue.code === 'unrecognized_keys'
      ? issue.keys.map(
          key => `Invalid config at '${at(key)}': there is no such key`,
        )
      : [`Invalid config at '${at()}': ${issue.message}`];
  });
  throw new Error(problems.join('\n'));
}
