import { Alert, Button } from '@backstage/ui';
import { RiLockLine } from '@remixicon/react';
import type { ReactElement } from 'react';
import { httpStatusOf, isForbidden } from '../live/httpStatusOf';
import { useNow } from '../live/useNow';
import { useFormat } from '../text/useFormat';
import { useText } from '../text/useText';

/** Why a read failed, and how old the answer is that is still shown. */
export function Problem(props: {
  error: Error;
  knownAt?: string;
  onRetry(): void;
}): ReactElement {
  const { error, knownAt, onRetry } = props;
  const t = useText();
  const format = useFormat();
  const now = useNow(1000);
  if (isForbidden(error)) {
    return (
      <Alert
        role="alert"
        status="warning"
        icon={<RiLockLine aria-hidden />}
        title={t('state.forbidden')}
        description={error.message}
      />
    );
  }
  const answered = httpStatusOf(error) !== undefined;
  const age = knownAt && format.duration(now - Date.parse(knownAt));
  return (
    <Alert
      icon
      status="danger"
      title={
        <span role="alert">
          {answered ? t('state.failed') : t('state.down')}
        </span>
      }
      description={[
        answered && error.message,
        age && t('state.lastRead', { age }),
        t('state.retrying'),
      ]
        .filter(Boolean)
        .join(' ')}
      customActions={
        <Button variant="secondary" onPress={onRetry}>
          {t('state.retry')}
        </Button>
      }
    />
  );
}
