import { z } from 'zod';
import type { DecisionInput, PreflightFinding } from '../types';
import { parseFields } from './parseFields';
import { booleanSchema } from './values/booleanSchema';
import { reasonSchema } from './values/reasonSchema';

/** Parses an approval or a refusal as a person typed it. It never throws. */
export function parseDecision(body: unknown): {
  decision?: DecisionInput;
  findings: PreflightFinding[];
} {
  const { values, findings } = parseFields(
    { approved: booleanSchema, reason: reasonSchema, termsAt: z.string() },
    body ?? {},
    { required: ['approved'] },
  );
  const { approved, reason, termsAt } = values;
  return approved === undefined || findings.length > 0
    ? { findings }
    : { decision: { approved, reason, termsAt }, findings };
}
