import type { ReactElement, ReactNode } from 'react';
import styles from './fields.module.css';

export function Frame(props: {
  dense?: boolean;
  children: ReactNode;
}): ReactElement {
  return (
    <div className={styles.field} data-dense={props.dense}>
      {props.children}
    </div>
  );
}
