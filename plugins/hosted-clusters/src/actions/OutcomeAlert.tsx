import { Alert, ButtonIcon } from '@backstage/ui';
import { RiCloseLine } from '@remixicon/react';
import { useEffect, useRef, type ReactElement } from 'react';
import { Copyable } from '../components/Copyable';
import { useText } from '../text/useText';
import styles from './actions.module.css';
import type { Outcome } from './Outcome';

/** Takes the focus, since the button that led here may be gone or disabled now. */
export function OutcomeAlert(props: {
  outcome: Outcome;
  onDismiss(): void;
}): ReactElement {
  const { message, failed, text } = props.outcome;
  const t = useText();
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => frame.current?.focus(), [props.outcome]);
  return (
    <div ref={frame} tabIndex={-1} className={styles.outcome}>
      <Alert
        icon
        role="alert"
        status={failed ? 'danger' : 'success'}
        title={message}
        customActions={
          <ButtonIcon
            variant="tertiary"
            aria-label={t('action.dismiss')}
            icon={<RiCloseLine />}
            onPress={props.onDismiss}
          />
        }
      />
      {text && <Copyable text={text} label={t('copy.value')} />}
    </div>
  );
}
