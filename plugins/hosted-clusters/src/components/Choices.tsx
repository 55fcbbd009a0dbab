import type { ReactElement, ReactNode } from 'react';
import styles from './components.module.css';

export interface Choice {
  value: string;
  label?: string;
  detail?: ReactNode;
}

/** Ready answers for the input beside them, which can still be typed into. */
export function Choices(props: {
  choices: Choice[];
  value?: string;
  disabled?: boolean;
  onChoose(value: string): void;
}): ReactElement | null {
  if (props.choices.length === 0) {
    return null;
  }
  return (
    <div className={styles.choices}>
      {props.choices.map(({ value, label = value, detail }) => (
        <button
          key={value}
          type="button"
          className={styles.choice}
          disabled={props.disabled}
          aria-pressed={value === props.value}
          onClick={() => props.onChoose(value)}
        >
          {label}
          {detail && <span className={styles.choiceDetail}>{detail}</span>}
        </button>
      ))}
    </div>
  );
}
