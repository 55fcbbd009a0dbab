import { readFileSync } from 'node:fs';
import { resolvePackagePath } from '@backstage/backend-plugin-api';
import { parse } from 'yaml';

let profiles;

function read() {
  const file = resolvePackagePath(
    'hosted-clusters-sandbox',
    'demo/profiles.yaml',
  );
  return parse(readFileSync(file, 'utf8'), { merge: true });
}

export const demoProfiles = () => (profiles ??= read());
