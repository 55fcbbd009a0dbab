import { Button } from '@backstage/ui';
import { RiCheckLine, RiFileCopyLine } from '@remixicon/react';
import { useEffect, useState, type ReactElement } from 'react';
import { useText } from '../text/useText';
import styles from './components.module.css';
import { copyText } from './copyText';

export function Copyable(props: { text: string; label: string }): ReactElement {
  const t = useText();
  const [outcome, setOutcome] = useState<'done' | 'failed'>();
  useEffect(() => {
    const timer = outcome && setTimeout(() => setOutcome(undefined), 3000);
    return () => clearTimeout(timer);
  }, [outcome]);

  return (
    <div className={styles.command}>
      <code>{props.text}</code>
      <Button
        variant="secondary"
        iconStart={outcome === 'done' ? <RiCheckLine /> : <RiFileCopyLine />}
        onPress={async () =>
          setOutcome((await copyText(props.text)) ? 'done' : 'failed')
        }
      >
        {outcome ? t(`copy.${outcome}`) : props.label}
      </Button>
    </div>
  );
}
