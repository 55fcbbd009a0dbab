import type { z } from 'zod';
import { isRecord } from '../isRecord';
import { readText, unquote } from '../readText';
import { Refusal } from '../Refusal';
import { typed } from '../typed';
import { parseList } from './listSchema';

const EXPECTED = 'labels such as team=web, tier=test';
export const MAX_LABELS = 50;
const WORD = '[A-Za-z0-9]([\\w.-]{0,61}[A-Za-z0-9])?';
const KEY = new RegExp(`^([a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?/)?${WORD}$`);
const VALUE = new RegExp(`^(${WORD})?$`);
const RULE =
  'at most 63 letters, digits and -_. characters, and starts and ends with a letter or a digit';

/** Controllers on the hub act on labels with these prefixes, and JavaScript on the two words. */
const RESERVED =
  /(^|\.)(kubernetes\.io|k8s\.io|x-k8s\.io|openshift\.io|openshift\.com|open-cluster-management\.io|argoproj\.io|fluxcd\.io|velero\.io|hosted-clusters)\/|^(constructor|prototype)$/;

/** An entry of text that has no `=` has no value, and one that ends in `-` has `null`, as for `kubectl label`. */
function entriesOf(input: unknown): [string, unknown][] {
  if (isRecord(input)) {
    return Object.entries(input);
  }
  if (Array.isArray(input)) {
    return input.flatMap(entriesOf);
  }
  const text = readText(input, EXPECTED, 8_192)
    .replace(/^\{(.*)\}$/s, '$1')
    .replace(/["']?[ \t]*[=:][ \t]*["']?/g, '=')
    .replace(/["']/g, '');
  return parseList(text).map(entry => {
    const [key, ...value] = entry.split('=');
    if (value.length > 0) {
      return [key, value.join('=')];
    }
    return key.endsWith('-') ? [key.slice(0, -1), null] : [key, undefined];
  });
}

function readLabels(
  entries: [string, unknown][],
): [string, string | null | undefined][] {
  if (entries.length > MAX_LABELS) {
    throw new Refusal(`There may be at most ${MAX_LABELS} labels.`);
  }
  return entries.map(([typedKey, value]) => {
    const key = readText(typedKey, EXPECTED);
    if (!KEY.test(key)) {
      throw new Refusal(
        `${JSON.stringify(key.slice(0, 40))} is no label's key. A key has ${RULE}. It may have a prefix such as example.com/.`,
      );
    }
    if (value === null || value === undefined) {
      return [key, value];
    }
    if (typeof value === 'number' && !Number.isSafeInteger(value)) {
      throw new Refusal(
        `The value of ${key} arrived as the number ${value}, which may not be what was typed. Quote it, as in "1.10".`,
      );
    }
    const text = unquote(
      readText(typeof value === 'object' ? value : String(value), EXPECTED),
    );
    if (!VALUE.test(text)) {
      throw new Refusal(`The value of ${key} is not valid. It has ${RULE}.`);
    }
    return [key, text];
  });
}

function readOwnLabels(input: unknown): [string, string | null][] {
  const lastOfEachKey = [...new Map(entriesOf(input))];
  return readLabels(lastOfEachKey).map(([key, value]) => {
    if (RESERVED.test(key)) {
      throw new Refusal(
        `The label ${key} is reserved for the platform. Choose another key.`,
      );
    }
    if (value === undefined) {
      throw new Refusal(`The label ${key} has no value. Write ${key}=VALUE.`);
    }
    return [key, value];
  });
}

function objectOf<T>(entries: [string, T][]): Record<string, T> | undefined {
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** A request's labels: an object, text such as `team=web, tier=test`, or a list of those. */
export const labelsSchema: z.ZodType<Record<string, string> | undefined> =
  typed(input =>
    objectOf(
      readOwnLabels(input).filter(
        (entry): entry is [string, string] => entry[1] !== null,
      ),
    ),
  );

/** A change's labels, in which `null` or `KEY-` removes one. */
export const labelChangesSchema: z.ZodType<
  Record<string, string | null> | undefined
> = typed(input => objectOf(readOwnLabels(input)));

/** Labels to look for. A key with no value matches any. */
export const labelSelectorSchema: z.ZodType<[key: string, value?: string][]> =
  typed(input =>
    readLabels(
      entriesOf(typeof input === 'string' ? input.replace(/==/g, '=') : input),
    ).map(([key, value]) => {
      if (value === null) {
        throw new Refusal(`Expected ${EXPECTED}.`);
      }
      return [key, value];
    }),
  );
