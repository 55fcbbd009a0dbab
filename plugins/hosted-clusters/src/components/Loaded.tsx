import { Alert, Button, Flex, Skeleton } from '@backstage/ui';
import { RiLockLine } from '@remixicon/react';
import type { ReactElement, ReactNode } from 'react';
import { httpStatusOf, isForbidden } from '../live/httpStatusOf';
import type { Live } from '../live/useLive';
import { useNow } from '../live/useNow';
import { useFormat } from '../text/useFormat';
import { useText } from '../text/useText';
import styles from './components.module.css';

function Problem(props: {
  error: Error;
  readAt?: string;
  onRetry(): void;
}): ReactElement {
  const { error, readAt, onRetry } = props;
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
  const age = readAt && format.duration(now - Date.parse(readAt));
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

/** Live data in each of its states: loading, forbidden, failed, and failed with an older answer still shown. */
export function Loaded<T>(props: {
  live: Live<T>;
  /** The heights of the placeholders, in pixels. */
  skeleton: number[];
  children(value: T): ReactNode;
}): ReactElement {
  const { value, error, readAt, refresh } = props.live;
  const t = useText();
  return (
    <Flex direction="column" gap="4">
      {error && <Problem error={error} readAt={readAt} onRetry={refresh} />}
      {value !== undefined && props.children(value)}
      {value === undefined && !error && (
        <Flex direction="column" role="status" aria-label={t('state.loading')}>
          {props.skeleton.map((height, index) => (
            <Skeleton
              key={index}
              className={styles.placeholder}
              width="100%"
              height={height}
            />
          ))}
        </Flex>
      )}
    </Flex>
  );
}
