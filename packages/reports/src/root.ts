import { resolve } from 'node:path';

// eslint-disable-next-line no-restricted-syntax -- this package is never built or installed
export const ROOT = resolve(__dirname, '../../..');

/** A committed file, and what the code says that it should hold. */
export interface Report {
  path: string;
  content: string;
}
