import { join } from 'node:path';

export function repositoryPath(...segments: string[]): string {
  // eslint-disable-next-line no-restricted-syntax -- this package always runs from its source
  return join(__dirname, '../../../..', ...segments);
}
