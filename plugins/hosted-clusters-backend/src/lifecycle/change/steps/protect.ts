import { resetWarning } from '../../expiry/expiryRecord';
import type { Situation, Step } from './Step';

export function protect({ change, record, now }: Situation): Step {
  if (change.protected === undefined || change.protected === record.protected) {
    return {};
  }
  return {
    record: {
      protected: change.protected ? 'true' : null,
      ...resetWarning(record, now),
    },
    said: change.protected ? 'Protected.' : 'Protection removed.',
  };
}
