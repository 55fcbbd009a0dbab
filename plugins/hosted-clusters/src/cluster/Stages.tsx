import {
  RiCheckboxBlankCircleLine,
  RiCheckboxCircleFill,
  RiProgress5Line,
} from '@remixicon/react';
import type { Stage } from 'backstage-plugin-hosted-clusters-common';
import type { ReactElement } from 'react';
import tones from '../components/tone.module.css';
import { useNow } from '../live/useNow';
import { useFormat } from '../text/useFormat';
import { useText } from '../text/useText';
import styles from './cluster.module.css';

const LOOKS = {
  pending: { Icon: RiCheckboxBlankCircleLine, tone: tones.unknown },
  active: { Icon: RiProgress5Line, tone: tones.progressing },
  done: { Icon: RiCheckboxCircleFill, tone: tones.healthy },
};

function StageItem({ stage }: { stage: Stage }): ReactElement {
  const t = useText();
  const format = useFormat();
  const now = useNow(1000);
  const { Icon, tone } = LOOKS[stage.state];
  const active = stage.state === 'active';
  const end = active ? now : Date.parse(stage.finishedAt ?? '');
  const took = end - Date.parse(stage.startedAt ?? '');
  return (
    <li
      className={tone}
      data-state={stage.state}
      aria-current={active ? 'step' : undefined}
    >
      {stage.title}
      <span className={styles.stageState}>
        <Icon size={14} aria-hidden />
        {t(`stages.${stage.state}`)}
        {!Number.isNaN(took) && ` · ${format.duration(took)}`}
      </span>
    </li>
  );
}

export function Stages({
  stages = [],
}: {
  stages?: Stage[];
}): ReactElement | null {
  return stages.length > 0 ? (
    <ol className={styles.stages}>
      {stages.map(stage => (
        <StageItem key={stage.name} stage={stage} />
      ))}
    </ol>
  ) : null;
}
