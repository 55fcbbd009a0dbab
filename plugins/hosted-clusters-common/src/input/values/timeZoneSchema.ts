import type { z } from 'zod';
import { readText } from '../readText';
import { Refusal } from '../Refusal';
import { typed } from '../typed';

const EXPECTED = 'an IANA time zone, such as Europe/Berlin or UTC';

export const timeZoneSchema: z.ZodType<string> = typed(value => {
  const name = readText(value, EXPECTED, 64);
  try {
    const { timeZone } = new Intl.DateTimeFormat('en', {
      timeZone: name,
    }).resolvedOptions();
    // Some engines answer with a zone's former name, so only its capitals are taken.
    return timeZone.toLowerCase() === name.toLowerCase() ? timeZone : name;
  } catch {
    throw new Refusal(`Expected ${EXPECTED}.`);
  }
});
