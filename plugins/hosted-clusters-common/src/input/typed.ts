import { z } from 'zod';
import { Refusal } from './Refusal';

/** A schema from a function that returns the clean value or throws a `Refusal`. */
export function typed<T>(parse: (value: unknown) => T): z.ZodType<T> {
  return z.unknown().transform((value, context) => {
    try {
      return parse(value);
    } catch (error) {
      if (!(error instanceof Refusal)) {
        throw error;
      }
      context.addIssue(error.message);
      return z.NEVER;
    }
  });
}
