import type { z } from 'zod';
import { readText } from '../readText';
import { Refusal } from '../Refusal';
import { typed } from '../typed';

const EXPECTED = 'true or false';

/** A boolean, also as text, which is what an environment variable or a flag gives. */
export const booleanSchema: z.ZodType<boolean> = typed(value => {
  if (typeof value === 'boolean') {
    return value;
  }
  const text = readText(value, EXPECTED).toLowerCase();
  if (text !== 'true' && text !== 'false') {
    throw new Refusal(`Expected ${EXPECTED}.`);
  }
  return text === 'true';
});
