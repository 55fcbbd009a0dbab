import {
  useEffect,
  useRef,
  useState,
  type ReactElement,
  type ReactNode,
} from 'react';
import { TextButton } from '../components/TextButton';
import { useText } from '../text/useText';
import styles from './cluster.module.css';

/** A cluster's message, as text: as much as fits on one line, and the rest on demand. */
export function Message(props: {
  text?: string;
  children?: ReactNode;
}): ReactElement {
  const { text, children } = props;
  const t = useText();
  const line = useRef<HTMLSpanElement>(null);
  const [cut, setCut] = useState(false);
  const [open, setOpen] = useState(false);

  useEffect(() => {
    const span = line.current;
    if (!span || open) {
      return undefined;
    }
    const observer = new ResizeObserver(() =>
      setCut(span.scrollWidth > span.clientWidth),
    );
    observer.observe(span);
    return () => observer.disconnect();
  }, [text, open]);

  return (
    <div className={styles.message} data-open={open}>
      {text && <span ref={line}>{text}</span>}
      {text && cut && (
        <TextButton aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? t('operators.less') : t('operators.more')}
        </TextButton>
      )}
      {children}
    </div>
  );
}
