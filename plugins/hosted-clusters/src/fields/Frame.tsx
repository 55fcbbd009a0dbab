import { useEffect, useRef, type ReactElement, type ReactNode } from 'react';
import styles from './fields.module.css';
import type { FieldProps } from './useField';

export function Frame(props: {
  of: FieldProps;
  dense?: boolean;
  children: ReactNode;
}): ReactElement {
  const frame = useRef<HTMLDivElement>(null);
  const refused = props.of.rawErrors.length > 0;
  // The form stays where it is when it is refused, often with every error out of sight.
  useEffect(() => {
    if (refused) {
      const first = frame.current
        ?.closest('form')
        ?.querySelector<HTMLElement>(
          'input[aria-invalid=true], textarea[aria-invalid=true]',
        );
      (
        first ??
        frame.current?.querySelector<HTMLElement>('input:checked, input')
      )?.focus();
    }
  }, [refused]);
  return (
    <div ref={frame} className={styles.field} data-dense={props.dense}>
      {props.children}
    </div>
  );
}
