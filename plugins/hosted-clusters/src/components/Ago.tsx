import type { ReactElement } from 'react';
import { useNow } from '../live/useNow';
import { useFormat } from '../text/useFormat';

export function Ago({ time }: { time?: string }): ReactElement | null {
  const format = useFormat();
  const age = useNow() - Date.parse(time ?? '');
  return time && !Number.isNaN(age) ? (
    <time dateTime={time} title={format.dateTime(time)}>
      {format.ago(age)}
    </time>
  ) : null;
}
