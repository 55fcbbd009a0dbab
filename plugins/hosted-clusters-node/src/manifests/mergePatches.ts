import { apply } from 'json-merge-patch';

/** A copy of an object with JSON merge patches applied in order. A key whose value is `undefined` changes nothing. */
export function mergePatches<T extends object>(
  base: T,
  ...patches: (object | undefined)[]
): T {
  const copy = (value: object = {}): T => JSON.parse(JSON.stringify(value));
  return patches.reduce<T>(
    (merged, patch) => apply(merged, copy(patch)),
    copy(base),
  );
}
