import { RiArrowRightSLine } from '@remixicon/react';
import { useEffect, useRef, type ReactElement, type ReactNode } from 'react';
import styles from './components.module.css';

export function Fold(props: {
  title: ReactNode;
  /** Unfolds it when this turns true. The reader can still fold it again. */
  open?: boolean;
  children: ReactNode;
}): ReactElement {
  const { title, open, children } = props;
  const details = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    if (open) {
      details.current?.setAttribute('open', '');
    }
  }, [open]);
  return (
    <details ref={details} className={styles.fold}>
      <summary>
        <RiArrowRightSLine size={18} aria-hidden />
        {title}
      </summary>
      <div>{children}</div>
    </details>
  );
}
