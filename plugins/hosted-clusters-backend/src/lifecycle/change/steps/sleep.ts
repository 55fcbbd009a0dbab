import { checkSleep, whyNeverSleeps } from '../checkSleep';
import { planned, refuse, type StepInput, type Step } from './Step';

export function sleep({
  change: { sleeping },
  entry,
  record,
}: StepInput): Step {
  const { maintenance } = record;
  if (sleeping === false && !record.sleeping && maintenance?.wasAsleep) {
    return {
      record: { maintenance: { ...maintenance, wasAsleep: undefined } },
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
        record: { sleeping: sleeping ? 'true' : null },
        pools: { sleeping },
        changes: planned(
          'sleeping',
          sleeping
            ? 'It is put to sleep, and loses its workers.'
            : 'It is woken, and gets its workers back.',
        ),
      };
}
