import type { JsonObject } from '@backstage/types';
import { parseDocument } from 'yaml';
import type { z } from 'zod';
import { checkStructure } from '../checkStructure';
import { isRecord } from '../isRecord';
import { MAX_DEPTH } from '../limits';
import { readText } from '../readText';
import { Refusal } from '../Refusal';
import { typed } from '../typed';

const EXPECTED =
  'an object with pluginOrderOverride and pluginConfig, or the same as JSON or YAML text';
const MAX_LENGTH = 16_384;

function decode(value: string): unknown {
  readText(value, EXPECTED, MAX_LENGTH);
  // Not the trimmed text: a pasted block may be indented as a whole.
  const document = parseDocument(value.trimEnd().slice(-2 * MAX_LENGTH), {
    logLevel: 'silent',
    resolveKnownTags: false,
  });
  const [error] = document.errors;
  if (error) {
    const { line = 1, col = 1 } = error.linePos?.[0] ?? {};
    throw new Refusal(
      error.code === 'RESOURCE_EXHAUSTION'
        ? `This is nested too deeply: the limit is ${MAX_DEPTH} levels.`
        : `This is neither JSON nor YAML: it goes wrong at line ${line}, column ${col}.`,
    );
  }
  try {
    return document.toJS({ maxAliasCount: 20 }) ?? {};
  } catch {
    throw new Refusal('This has too many YAML aliases, or one with no anchor.');
  }
}

/** Only decodes. What the plugins and their settings may be is checked with the profile's. */
export const admissionSchema: z.ZodType<JsonObject | undefined> = typed(
  value => {
    const admission = typeof value === 'string' ? decode(value) : value;
    checkStructure(admission);
    if (!isRecord(admission)) {
      throw new Refusal(`Expected ${EXPECTED}.`);
    }
    return Object.keys(admission).length > 0
      ? (admission as JsonObject)
      : undefined;
  },
);
