import { stripVTControlCharacters } from 'node:util';

/** Makes text from outside safe to show: one line, with nothing in it that a terminal would act on. */
export function printable(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/[\t\n\r\u2028\u2029]+/g, ' ')
    .replace(/[\p{Cc}\p{Bidi_Control}]/gu, '');
}
