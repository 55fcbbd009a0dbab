/** Which fields to keep, and of what type. A list is its element's shape; a function does its own keeping. */
export type Shape =
  | 'text'
  | 'number'
  | 'flag'
  | 'map'
  | ((value: unknown) => unknown)
  | readonly [Shape]
  | { readonly [field: string]: Shape };

/** What is left of a value after `project`. */
export type Projected<S> = S extends 'text'
  ? string
  : S extends 'number'
    ? number
    : S extends 'flag'
      ? boolean
      : S extends 'map'
        ? Record<string, string>
        : S extends (value: unknown) => infer Kept
          ? NonNullable<Kept>
          : S extends readonly [infer Element]
            ? Projected<Element>[]
            : { -readonly [Field in keyof S]?: Projected<S[Field]> };

/** A shape that names every field of `T`, so that a field added to the type cannot be trimmed away unnoticed. */
export type ShapeOf<T> =
  | ((value: unknown) => T | undefined)
  | (T extends string
      ? 'text'
      : T extends number
        ? 'number'
        : T extends boolean
          ? 'flag'
          : T extends (infer Element)[]
            ? readonly [ShapeOf<Element>]
            : string extends keyof T
              ? 'map'
              : { [Field in keyof T]-?: ShapeOf<NonNullable<T[Field]>> });

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/**
 * Copies the fields that a shape names, and drops those that cannot be read as its type. A schema library would do the same
 * several times slower, and this runs on every object of every watch.
 */
export function project<S extends Shape>(
  shape: S,
  value: unknown,
): Projected<S> | undefined {
  return keep(shape, value) as Projected<S> | undefined;
}

const FLAGS = new Map<unknown, boolean>([
  [true, true],
  ['true', true],
  [false, false],
  ['false', false],
]);

/** An editor or `yq` adds quotes to a saved file's values and takes them away, and a YAML parser may make a Date. */
function asText(value: unknown): string | undefined {
  if (typeof value === 'string') {
    return value;
  }
  if (value instanceof Date) {
    return value.toJSON() ?? undefined;
  }
  return typeof value === 'boolean' || Number.isFinite(value)
    ? String(value)
    : undefined;
}

function asNumber(value: unknown): unknown {
  if (typeof value === 'string') {
    return /^-?\d{1,15}$/.test(value) ? Number(value) : undefined;
  }
  return Number.isFinite(value) ? value : undefined;
}

/** The entries of a map of texts, or those of some keys. */
export function keepEntries(
  value: unknown,
  keys?: RegExp,
): Record<string, string> | undefined {
  if (!isRecord(value)) {
    return undefined;
  }
  const kept: [string, string][] = [];
  for (const key of Object.keys(value)) {
    const text = keys && !keys.test(key) ? undefined : asText(value[key]);
    if (text !== undefined) {
      kept.push([key, text]);
    }
  }
  return kept.length ? Object.fromEntries(kept) : undefined;
}

function keepList(shape: Shape, value: unknown[]): unknown[] {
  const kept: unknown[] = [];
  for (const element of value) {
    const entry = keep(shape, element);
    if (entry !== undefined) {
      kept.push(entry);
    }
  }
  return kept;
}

function keepFields(
  fields: Record<string, Shape>,
  value: Record<string, unknown>,
): Record<string, unknown> {
  const kept: Record<string, unknown> = {};
  // eslint-disable-next-line guard-for-in -- shapes are literals, and this is the hottest loop of a start-up
  for (const field in fields) {
    const entry =
      value[field] === undefined
        ? undefined
        : keep(fields[field], value[field]);
    if (entry !== undefined) {
      kept[field] = entry;
    }
  }
  return kept;
}

function keep(shape: Shape, value: unknown): unknown {
  switch (shape) {
    case 'text':
      return asText(value);
    case 'number':
      return asNumber(value);
    case 'flag':
      return FLAGS.get(value);
    case 'map':
      return keepEntries(value);
    default:
  }
  if (typeof shape === 'function') {
    return shape(value);
  }
  if (Array.isArray(shape)) {
    return Array.isArray(value) ? keepList(shape[0], value) : undefined;
  }
  return isRecord(value)
    ? keepFields(shape as Record<string, Shape>, value)
    : undefined;
}
