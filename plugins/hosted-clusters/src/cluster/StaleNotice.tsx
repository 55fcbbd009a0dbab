import { Alert } from '@backstage/ui';
import { RiHistoryLine } from '@remixicon/react';
import type { Health } from 'backstage-plugin-hosted-clusters-common';
import type { ReactElement } from 'react';
import { useNow } from '../live/useNow';
import { useFormat } from '../text/useFormat';
import { useText } from '../text/useText';

export function StaleNotice(props: { health: Health }): ReactElement | null {
  const { stale, staleSince } = props.health;
  const t = useText();
  const format = useFormat();
  const now = useNow();
  if (!stale) {
    return null;
  }
  return (
    <Alert
      status="warning"
      icon={<RiHistoryLine aria-hidden />}
      title={<span role="alert">{t('state.stale')}</span>}
      description={
        staleSince
          ? t('state.staleSince', {
              age: format.duration(now - Date.parse(staleSince)),
            })
          : t('state.staleNoDate')
      }
    />
  );
}
