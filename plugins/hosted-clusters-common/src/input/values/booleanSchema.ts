import type { z } from 'zod';
import { readText, unquote } from '../readText';
import { Refusal } from '../Refusal';
import { typed } from '../typed';

const EXPECTED = 'true or false';
const TRUE = ['true', 'yes', 'y', 'on', 'enabled', '1'];
const FALSE = ['false', 'no', 'n', 'off', 'disabled', '0'];

/** A boolean, also as text, which is what an environment variable or a flag gives. */
export const booleanSchema: z.ZodType<boolean> = typed(value => {
  const text =
    typeof value === 'boolean' || typeof value === 'number'
      ? String(value)
      : unquote(readText(value, EXPECTED)).toLowerCase();
  if (!TRUE.includes(text) && !FALSE.includes(text)) {
    throw new Refusal(`Expected ${EXPECTED}.`);
  }
  return TRUE.includes(text);
});
