import { InvalidArgumentError } from 'commander';

export const repeatable = (value: string, earlier: string[] = []): string[] => [
  ...earlier,
  value,
];

/** For a file, a list or a selection. Its values look as if they added up, and Commander would keep only the last. */
export function once(value: string, earlier: string = value): string {
  if (value !== earlier) {
    throw new InvalidArgumentError('This option can be given only once.');
  }
  return value;
}
