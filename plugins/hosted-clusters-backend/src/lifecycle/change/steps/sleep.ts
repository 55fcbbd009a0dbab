import { checkSleep } from '../checkSleep';
import { refuse, type Situation, type Step } from './Step';

export function sleep({
  change: { sleeping },
  entry,
  record,
}: Situation): Step {
  if (sleeping === undefined || sleeping === record.sleeping) {
    return {};
  }
  const obstacle = sleeping && checkSleep(entry, record);
  return obstacle
    ? refuse('sleeping', obstacle)
    : {
        record: { sleeping: sleeping ? 'true' : null },
        pools: { sleeping },
        said: sleeping ? 'Put to sleep.' : 'Woken.',
      };
}
