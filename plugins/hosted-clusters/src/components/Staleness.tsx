import type { Cluster } from 'backstage-plugin-hosted-clusters-common';
import type { ReactElement } from 'react';
import { useNow } from '../live/useNow';
import { useFormat } from '../text/useFormat';
import { useText } from '../text/useText';
import { Muted } from './Muted';

export function Staleness(props: { cluster: Cluster }): ReactElement | null {
  const { stale, staleSince } = props.cluster;
  const t = useText();
  const format = useFormat();
  const now = useNow();
  if (!stale) {
    return null;
  }
  const age = staleSince && format.duration(now - Date.parse(staleSince));
  return <Muted>{age ? t('fleet.stale', { age }) : t('fleet.silent')}</Muted>;
}
