import type { z } from 'zod';
import { readText, unquote } from '../readText';
import { Refusal } from '../Refusal';
import { typed } from '../typed';

const EXPECTED = 'a version such as "4.20.8", "4.20" or "latest"';
const PREFIX = /^((stable|fast|candidate|eus|latest|openshift|ocp)[- ]?)?v?/;
const SUFFIX = /(\.[xz*]|-(multi|x86_64|amd64))$/;
const VERSION = /^\d{1,3}(\.\d{1,3}(\.\d{1,4}(-[a-z0-9.-]{1,60})?)?)?$/;

/** `latest`, or a whole or partial version. Which release it selects depends on the profile. */
export const versionSchema: z.ZodType<string> = typed(value => {
  if (typeof value === 'number') {
    throw new Refusal(
      `The version arrived as the number ${value}, and as a number 4.20 is the same as 4.2. Quote it, as in "4.20".`,
    );
  }
  const text = unquote(readText(value, EXPECTED)).toLowerCase();
  if (text === 'latest' || text === 'stable') {
    return 'latest';
  }
  let version = text.replace(PREFIX, '');
  while (SUFFIX.test(version)) {
    version = version.replace(SUFFIX, '');
  }
  if (!VERSION.test(version)) {
    throw new Refusal(
      text.includes('/')
        ? `A request names a version, and the profile supplies the image. Expected ${EXPECTED}.`
        : `Expected ${EXPECTED}.`,
    );
  }
  return version;
});
