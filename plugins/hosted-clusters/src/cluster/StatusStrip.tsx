import { Flex } from '@backstage/ui';
import type { ReactElement } from 'react';
import { Muted } from '../components/Muted';
import tones from '../components/tone.module.css';
import { STATUSES } from '../components/worstFirst';
import { useFormat } from '../text/useFormat';
import { useText } from '../text/useText';
import styles from './cluster.module.css';
import type { StatusSpan } from './statusSpans';

export function StatusStrip(props: {
  spans: StatusSpan[];
  endLabel: string;
}): ReactElement {
  const { spans, endLabel } = props;
  const t = useText();
  const format = useFormat();
  const totals = STATUSES.flatMap(status => {
    const own = spans.filter(span => span.status === status);
    const ms = own.reduce((sum, { from, to }) => sum + to - from, 0);
    return own.length > 0 ? { status, time: format.duration(ms) } : [];
  });
  const timeOf = (ms: number): string =>
    format.dateTime(new Date(ms).toISOString());
  return (
    <Flex direction="column" gap="2">
      <div className={styles.strip} role="img" aria-label={t('timeline.strip')}>
        {spans.map(({ status, from, to }, index) => (
          <span
            key={index}
            className={tones[status]}
            data-status={status}
            style={{ flexGrow: to - from + 1 }}
            title={`${t(`status.${status}`)} · ${timeOf(from)} · ${format.duration(to - from)}`}
          />
        ))}
      </div>
      <Flex justify="between">
        <Muted>{timeOf(spans[0].from)}</Muted>
        <Muted>{endLabel}</Muted>
      </Flex>
      <div className={styles.legend}>
        {totals.map(({ status, time }) => (
          <span key={status} className={tones[status]}>
            {t('timeline.total', { status: t(`status.${status}`), time })}
          </span>
        ))}
      </div>
    </Flex>
  );
}
