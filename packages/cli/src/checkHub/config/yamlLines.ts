import { dump } from 'js-yaml';

/** A value as it stands after a key. Backstage would take a bare `${` for an environment variable. */
export const scalar = (value: string): string =>
  dump(value, { lineWidth: -1 }).trim().split('${').join('$${');

export const indented = (lines: string[]): string[] =>
  lines.map(line => `  ${line}`);

export const listItem = ([first, ...rest]: string[]): string[] => [
  `- ${first}`,
  ...indented(rest),
];
