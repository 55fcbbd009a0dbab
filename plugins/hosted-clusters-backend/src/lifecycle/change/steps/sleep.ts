import { checkSleep, whyNeverSleeps } from '../checkSleep';
import { scheduleDueAt } from '../sleepScheduleTask';
import { planned, refuse, type StepInput, type Step } from './Step';

/** A moment of the schedule that has been held up, as by a rollout, must not undo what somebody asks for after it. */
function passOverSchedule({ change, record, now }: StepInput): Step['record'] {
  const { sleepSchedule } = record;
  return sleepSchedule &&
    !record.sleeping &&
    change.sleepSchedule === undefined &&
    scheduleDueAt(record) <= now.getTime()
    ? { sleepSchedule: { ...sleepSchedule, appliedAt: now.toISOString() } }
    : {};
}

export function sleep(input: StepInput): Step {
  const {
    change: { sleeping },
    entry,
    record,
  } = input;
  const { maintenance } = record;
  if (sleeping === false && !record.sleeping && maintenance?.wasAsleep) {
    return {
      record: {
        maintenance: { ...maintenance, wasAsleep: undefined },
        ...passOverSchedule(input),
      },
      changes: planned(
        'sleeping',
        'It stays awake after the rollout that woke it.',
      ),
    };
  }
  if (sleeping === undefined || sleeping === record.sleeping) {
    return {};
  }
  const obstacle =
    sleeping && (whyNeverSleeps(entry.cluster) ?? checkSleep(entry, record));
  return obstacle
    ? refuse('sleeping', obstacle)
    : {
        record: {
          sleeping: sleeping ? 'true' : null,
          ...passOverSchedule(input),
        },
        pools: { sleeping },
        changes: planned(
          'sleeping',
          sleeping
            ? 'It is put to sleep, and loses its workers.'
            : 'It is woken, and gets its workers back.',
        ),
      };
}
