import type { JsonObject, JsonValue } from '@backstage/types';
import {
  CHANGE_FIELDS,
  REQUEST_FIELDS,
} from 'backstage-plugin-hosted-clusters-common/internal';

const EXISTING = ['cluster', 'confirm', ...CHANGE_FIELDS];

export const isRequestField = (key: string): boolean =>
  REQUEST_FIELDS.includes(key) || EXISTING.includes(key);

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
      (existing ? EXISTING : REQUEST_FIELDS)
        .filter(key => !isBlank(values[key]))
        .map(key => [key, values[key]]),
    ),
  };
}
