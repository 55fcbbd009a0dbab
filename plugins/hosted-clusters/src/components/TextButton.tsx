import type { ComponentProps, ReactElement } from 'react';
import styles from './components.module.css';

export function TextButton(props: ComponentProps<'button'>): ReactElement {
  return <button type="button" className={styles.textButton} {...props} />;
}
