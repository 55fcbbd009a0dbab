import type { ReactElement } from 'react';
import { useText } from '../text/useText';
import { Muted } from './Muted';

export function Limit(props: { limit?: string | number }): ReactElement | null {
  const t = useText();
  return props.limit === undefined ? null : (
    <Muted>{t('field.limit', { limit: String(props.limit) })}</Muted>
  );
}
