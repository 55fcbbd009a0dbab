import type { z } from 'zod';
import { readText } from '../readText';
import { Refusal } from '../Refusal';
import { typed } from '../typed';

const EXPECTED = 'an IANA time zone, such as Europe/Berlin or UTC';

/** Engines take BST for Bangladesh, and EST for a zone without summer time. GMT, CET, EET and WET mean what they say. */
const ABBREVIATION = /^(?!GM|[CEW]E)[a-z]{2}T$/i;

export const timeZoneSchema: z.ZodType<string> = typed(value => {
  const name = readText(value, EXPECTED, 64);
  if (ABBREVIATION.test(name)) {
    throw new Refusal(`${name} can mean more than one zone. Give ${EXPECTED}.`);
  }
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
