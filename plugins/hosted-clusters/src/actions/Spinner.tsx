import { RiLoader4Line } from '@remixicon/react';
import type { ReactElement } from 'react';
import { useText } from '../text/useText';
import styles from './actions.module.css';

/** For a busy button. `isPending` leaves an announcement behind that points at the button after it has gone. */
export function Spinner(): ReactElement {
  return (
    <RiLoader4Line
      className={styles.spinner}
      role="img"
      aria-label={useText()('state.loading')}
    />
  );
}
