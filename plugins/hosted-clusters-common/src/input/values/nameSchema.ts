import type { z } from 'zod';
import { readText } from '../readText';
import { Refusal } from '../Refusal';
import { typed } from '../typed';

const MAX_LENGTH = 63;

const RULE =
  'A name has only lower-case letters a to z, digits and hyphens, and starts and ends with a letter or a digit.';

/** A DNS label. Capitals are lowered. */
export const nameSchema: z.ZodType<string> = typed(value => {
  const name = readText(value, 'a name as text, such as "team-a-dev"');
  if (!/^[a-z0-9]([a-z0-9-]*[a-z0-9])?$/i.test(name)) {
    const stranger = /[^a-z0-9-]/iu.exec(name)?.[0];
    throw new Refusal(
      stranger ? `${RULE} This one has ${JSON.stringify(stranger)}.` : RULE,
    );
  }
  if (name.length > MAX_LENGTH) {
    throw new Refusal(
      `This name is too long. It has ${name.length} characters; a name, and a cluster's <namespace>-<name> together, may have at most ${MAX_LENGTH}.`,
    );
  }
  return name.toLowerCase();
});
