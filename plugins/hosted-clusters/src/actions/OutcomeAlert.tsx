import { Alert, ButtonIcon } from '@backstage/ui';
import { RiCloseLine } from '@remixicon/react';
import type { ReactElement } from 'react';
import { Copyable } from '../components/Copyable';
import { useText } from '../text/useText';
import type { Outcome } from './Outcome';

export function OutcomeAlert(props: {
  outcome: Outcome;
  onDismiss(): void;
}): ReactElement {
  const { message, failed, text } = props.outcome;
  const t = useText();
  return (
    <>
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
    </>
  );
}
