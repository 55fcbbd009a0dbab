import type { Situation, Step } from './Step';

export function protect({ change, record }: Situation): Step {
  if (change.protected === undefined || change.protected === record.protected) {
    return {};
  }
  return {
    record: {
      protected: change.protected ? 'true' : null,
      expiryWarning: null,
    },
    said: change.protected ? 'Protected.' : 'Protection removed.',
  };
}
