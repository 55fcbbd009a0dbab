import type { ReactElement, ReactNode } from 'react';
import styles from './components.module.css';

/** Labelled values. Those without a value are left out. */
export function Facts(props: {
  facts: [label: string, value: ReactNode][];
  inline?: boolean;
}): ReactElement {
  return (
    <dl className={props.inline ? styles.inlineFacts : styles.facts}>
      {props.facts
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
