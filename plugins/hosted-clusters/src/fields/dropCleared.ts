import type { JsonObject } from '@backstage/types';
import { isRequestField } from './requestOf';

function drop(values: JsonObject, keys: string[]): void {
  for (const key of keys) {
    const value = values[key];
    if (value === undefined) {
      Reflect.deleteProperty(values, key);
    } else if (value && typeof value === 'object' && !Array.isArray(value)) {
      drop(value, Object.keys(value));
    }
  }
}

/**
 * Removes the keys that cleared fields leave behind, each of which the review step would list as an empty row. It
 * works in place, because the scaffolder merges every edit into the earlier values: no `onChange` can remove a key.
 */
export function dropCleared(form: JsonObject): void {
  drop(form, Object.keys(form).filter(isRequestField));
}
