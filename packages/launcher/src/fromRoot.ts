import { resolve } from 'node:path';

/** An absolute path in this repository. */
export function fromRoot(...segments: string[]): string {
  // eslint-disable-next-line no-restricted-syntax -- this package is never built, so its files stay where they are
  return resolve(__dirname, '../../..', ...segments);
}
