import { Flex } from '@backstage/ui';
import type { ReactElement } from 'react';
import { useText } from '../text/useText';
import styles from './components.module.css';
import { Muted } from './Muted';
import tones from './tone.module.css';

const NEARLY_FULL = 0.9;

export function Meter(props: {
  label: string;
  used: number;
  limit?: number;
  format?(amount: number): string;
}): ReactElement {
  const { label, used, limit, format = String } = props;
  const t = useText();
  const share = limit ? Math.min(1, used / limit) : 1;
  return (
    <div>
      <Flex justify="between" gap="2">
        <Muted>{label}</Muted>
        <Muted>
          {limit === undefined
            ? format(used)
            : t('value.share', { used: format(used), limit: format(limit) })}
        </Muted>
      </Flex>
      {limit !== undefined && (
        <div
          aria-hidden
          className={`${styles.meter} ${share < NEARLY_FULL ? tones.info : tones.warning}`}
        >
          <div style={{ width: `${share * 100}%` }} />
        </div>
      )}
    </div>
  );
}
