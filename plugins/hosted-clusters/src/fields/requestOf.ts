import type { JsonObject, JsonValue } from '@backstage/types';

const CREATE = [
  'name',
  'owner',
  'profile',
  'version',
  'arch',
  'workers',
  'cores',
  'memory',
  'lifetime',
  'sshKey',
  'pullSecret',
  'network',
  'proxy',
  'admission',
];
const EXISTING = [
  'cluster',
  'confirm',
  'version',
  'workers',
  'lifetime',
  'sleeping',
  'sleepSchedule',
  'protected',
  'owner',
];

export const isRequestField = (key: string): boolean =>
  CREATE.includes(key) || EXISTING.includes(key);

const isBlank = (value: JsonValue | undefined): boolean =>
  value === undefined ||
  value === '' ||
  (typeof value === 'object' &&
    value !== null &&
    Object.values(value).every(isBlank));

/** The part of a form that concerns a cluster. A template may ask for other things too. */
export function requestOf(form: JsonObject, pullSecret?: string): JsonObject {
  const existing = 'cluster' in form && !('profile' in form);
  const values: JsonObject = { ...form, pullSecret };
  return {
    ...(existing && { cluster: '' }),
    ...Object.fromEntries(
      (existing ? EXISTING : CREATE)
        .filter(key => !isBlank(values[key]))
        .map(key => [key, values[key]]),
    ),
  };
}
