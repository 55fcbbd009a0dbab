import type { z } from 'zod';
import { isRecord } from '../isRecord';
import { readText } from '../readText';
import { Refusal } from '../Refusal';
import { typed } from '../typed';

const EXPECTED = 'a duration with a unit, such as 30m, 8h, 2d or 1w';
const DAY = 86_400_000;
const LONGEST = 36_500 * DAY;

const UNITS: { short: string; spelling: RegExp; length: number }[] = [
  { short: 'w', spelling: /^(w|wks?|weeks?)$/, length: 7 * DAY },
  { short: 'd', spelling: /^(d|days?)$/, length: DAY },
  { short: 'h', spelling: /^(h|hrs?|hours?)$/, length: 3_600_000 },
  { short: 'm', spelling: /^(m|mins?|minutes?)$/, length: 60_000 },
  { short: 's', spelling: /^(s|secs?|seconds?)$/, length: 1_000 },
  { short: 'ms', spelling: /^(ms|milliseconds?)$/, length: 1 },
];

const NUMBER = String.raw`\d+(?:\.\d+)?|\.\d+`;
const TERM = new RegExp(String.raw`(${NUMBER})\s*([a-z]+)(?:,?\s*)`, 'gy');

const UNEVEN =
  'Months and years have no fixed length. Use days, as in 30d, or write minutes as 30m.';

/** Turns Backstage's `{ hours: 8 }`, a number and ISO 8601 into the plain form. */
function toText(value: unknown): string {
  if (isRecord(value)) {
    return Object.entries(value)
      .map(([unit, n]) => `${typeof n === 'number' ? n : '?'}${unit}`)
      .join('');
  }
  const text =
    typeof value === 'number' ? String(value) : readText(value, EXPECTED, 100);
  // `3M` may as well be three months, and a wrong guess would delete a cluster early.
  if (/^P[^T]*[MY]/i.test(text) || /^(\d|1[0-2]) ?M$/.test(text)) {
    throw new Refusal(UNEVEN);
  }
  const lower = text.toLowerCase().replace(/\band\s+/g, '');
  return lower.startsWith('p') ? lower.slice(1).replace('t', '') : lower;
}

function parseDuration(value: unknown): number {
  const text = toText(value);
  if (/^\d{1,9}(\.\d{1,9})?$/.test(text)) {
    throw new Refusal(
      `This needs a unit. Write ${text}m for minutes, ${text}h for hours or ${text}d for days.`,
    );
  }
  const terms = [...text.matchAll(TERM)];
  if (!text || terms.map(([term]) => term).join('') !== text) {
    throw new Refusal(`Expected ${EXPECTED}.`);
  }
  let total = 0;
  for (const [, amount, word] of terms) {
    const unit = UNITS.find(({ spelling }) => spelling.test(word));
    if (!unit) {
      throw new Refusal(
        /^(mo|y)/.test(word) ? UNEVEN : `Expected ${EXPECTED}.`,
      );
    }
    total += Number(amount) * unit.length;
  }
  if (total > LONGEST) {
    throw new Refusal(`This is above the limit of ${formatDuration(LONGEST)}.`);
  }
  return Math.round(total);
}

/** A duration, in milliseconds: `8h`, `2h15m`, `8 hours`, `PT8H` or `{ hours: 8 }`. */
export const durationSchema: z.ZodType<number> = typed(parseDuration);

export const lifetimeSchema: z.ZodType<number> = durationSchema.refine(
  lifetime => lifetime >= 1_000,
  { error: 'A lifetime must be a second or more, such as 8h.' },
);

/** A duration in the short form that `durationSchema` reads back, such as `7d` or `2h15m`. */
export function formatDuration(milliseconds: number): string {
  let rest = Math.max(0, Math.round(milliseconds));
  let text = '';
  for (const { short, length } of UNITS.filter(unit => unit.length <= DAY)) {
    if (rest >= length) {
      text += `${Math.floor(rest / length)}${short}`;
      rest %= length;
    }
  }
  return text || '0s';
}
