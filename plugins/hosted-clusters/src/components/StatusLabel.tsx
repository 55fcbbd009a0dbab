import {
  RiAlertFill,
  RiCheckboxCircleFill,
  RiCloseCircleFill,
  RiProgress5Line,
  RiQuestionLine,
} from '@remixicon/react';
import type { Status } from 'backstage-plugin-hosted-clusters-common';
import type { ReactElement } from 'react';
import { useText } from '../text/useText';
import styles from './components.module.css';
import tones from './tone.module.css';

const ICONS = {
  healthy: RiCheckboxCircleFill,
  progressing: RiProgress5Line,
  degraded: RiAlertFill,
  unavailable: RiCloseCircleFill,
  unknown: RiQuestionLine,
};

/** A status as shape, word and colour. */
export function StatusLabel(props: {
  status: Status;
  large?: boolean;
}): ReactElement {
  const { status, large } = props;
  const t = useText();
  const Icon = ICONS[status];
  return (
    <span
      className={`${styles.status} ${tones[status]} ${large ? styles.pill : ''}`}
    >
      <Icon aria-hidden />
      {t(`status.${status}`)}
    </span>
  );
}
