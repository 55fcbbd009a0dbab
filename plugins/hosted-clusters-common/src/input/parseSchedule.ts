import { checkCron } from '../cron';
import type { PreflightFinding, SleepSchedule } from '../types';
import { parseFields, refuse } from './parseFields';
import { readText } from './readText';
import { Refusal } from './Refusal';
import { typed } from './typed';
import { timeZoneSchema } from './values/timeZoneSchema';

const cron = typed(value => {
  const pattern = readText(
    value,
    'a cron expression, such as "0 19 * * 1-5"',
    200,
  ).replace(/\s+/g, ' ');
  const problem = checkCron(pattern, 'UTC', new Date());
  if (problem) {
    throw new Refusal(problem);
  }
  return pattern;
});

/** Parses the field `sleepSchedule`. */
export function parseSchedule(input: unknown): {
  sleepSchedule?: SleepSchedule;
  findings: PreflightFinding[];
} {
  if (input === undefined) {
    return { findings: [] };
  }
  const { values, findings } = parseFields(
    { sleep: cron, wake: cron, timeZone: timeZoneSchema },
    input,
    { path: 'sleepSchedule', required: ['sleep', 'wake'] },
  );
  const { sleep, wake, timeZone = 'UTC' } = values;
  if (sleep && sleep === wake) {
    const message =
      'It would wake whenever it should sleep, and so never sleep. Give another time.';
    findings.push(refuse('sleepSchedule.wake', message));
  }
  return sleep && wake && findings.length === 0
    ? { sleepSchedule: { sleep, wake, timeZone }, findings }
    : { findings };
}
