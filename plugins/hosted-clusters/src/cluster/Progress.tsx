import { Text } from '@backstage/ui';
import {
  RiCheckboxBlankCircleLine,
  RiCheckboxCircleFill,
  RiProgress5Line,
} from '@remixicon/react';
import type { Health, Stage } from 'backstage-plugin-hosted-clusters-common';
import type { ReactElement } from 'react';
import { Ago } from '../components/Ago';
import { Muted, Section } from '../components/Section';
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
    <li className={tone} aria-current={active ? 'step' : undefined}>
      {stage.title}
      <span className={styles.stageState}>
        <Icon size={14} aria-hidden />
        {t(`stages.${stage.state}`)}
        {!Number.isNaN(took) && ` · ${format.duration(took)}`}
      </span>
    </li>
  );
}

export function Progress({ health }: { health: Health }): ReactElement | null {
  const { stages = [], waitingFor = [] } = health;
  const t = useText();
  if (stages.length + waitingFor.length === 0) {
    return null;
  }
  return (
    <Section title={t('stages.title')}>
      <ol className={styles.stages}>
        {stages.map(stage => (
          <StageItem key={stage.name} stage={stage} />
        ))}
      </ol>
      {waitingFor.length > 0 && (
        <>
          <Text as="h4" weight="bold">
            {t('stages.waitingFor')}
          </Text>
          <ul className={styles.list}>
            {waitingFor.map(({ object, detail, since }, index) => (
              <li key={index}>
                {detail}
                <Muted>
                  {object}
                  {since && ' · '}
                  <Ago time={since} />
                </Muted>
              </li>
            ))}
          </ul>
        </>
      )}
    </Section>
  );
}
