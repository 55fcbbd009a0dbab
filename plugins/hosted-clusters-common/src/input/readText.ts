import { MAX_LINE } from './limits';
import { Refusal } from './Refusal';

/** Chat programs and web pages add these to what is copied from them, and nobody can see them. */
const INVISIBLE = /[\u00ad\u200b-\u200f\u2060\ufeff]/g;

export const withoutInvisible = (text: string): string =>
  text.replace(INVISIBLE, '');

export function trim(text: string): string {
  return withoutInvisible(text).trim();
}

/** Drops the quotes that come along from a shell, a YAML file or a word processor. */
export function unquote(text: string): string {
  return /^(?:(["']).*\1|[“„‘].*[”“’])$/s.test(text)
    ? text.slice(1, -1).trim()
    : text;
}

/**
 * The trimmed text of a value.
 *
 * @param expected - completes the sentence "Expected …"
 */
export function readText(
  value: unknown,
  expected: string,
  maxLength: number = MAX_LINE,
): string {
  if (typeof value !== 'string') {
    throw new Refusal(`Expected ${expected}.`);
  }
  const text = trim(value);
  if (text.length > maxLength) {
    throw new Refusal(
      `This is too long: the limit is ${maxLength} characters. Expected ${expected}.`,
    );
  }
  return text;
}
