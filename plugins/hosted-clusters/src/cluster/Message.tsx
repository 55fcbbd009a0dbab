import { useState, type ReactElement, type ReactNode } from 'react';
import { TextButton } from '../components/TextButton';
import { useText } from '../text/useText';
import styles from './cluster.module.css';

const ALWAYS_FITS = 24;

/** A cluster's message, as text: its first line, and the rest on demand. */
export function Message(props: {
  text?: string;
  children?: ReactNode;
}): ReactElement {
  const { text = '', children } = props;
  const t = useText();
  const [open, setOpen] = useState(false);
  const long = text.length > ALWAYS_FITS;
  return (
    <div className={styles.message} data-open={open || !long}>
      {text && <span>{text}</span>}
      {long && (
        <TextButton aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? t('operators.less') : t('operators.more')}
        </TextButton>
      )}
      {children}
    </div>
  );
}
