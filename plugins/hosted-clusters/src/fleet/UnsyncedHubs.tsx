import { Alert } from '@backstage/ui';
import type { ReactElement } from 'react';
import { useText } from '../text/useText';

export function UnsyncedHubs({
  hubs,
}: {
  hubs: string[];
}): ReactElement | null {
  const t = useText();
  return hubs.length > 0 ? (
    <Alert
      icon
      status="warning"
      title={t('fleet.unsynced')}
      description={t('fleet.unsyncedHelp', { hubs: hubs.join(', ') })}
    />
  ) : null;
}
