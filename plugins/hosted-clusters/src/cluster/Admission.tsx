import type { BootstrapState } from 'backstage-plugin-hosted-clusters-common';
import type { ReactElement } from 'react';
import { Muted } from '../components/Muted';
import { Section } from '../components/Section';
import { useText } from '../text/useText';
import styles from './cluster.module.css';

export function Admission(props: {
  bootstrap?: BootstrapState;
}): ReactElement | null {
  const t = useText();
  if (!props.bootstrap?.admission?.length) {
    return null;
  }
  const { state, message, admission } = props.bootstrap;
  const standing = state === 'complete' && message ? 'drifted' : state;
  return (
    <Section title={t('admission.title')} aside={t(`admission.${standing}`)}>
      {message && <div>{message}</div>}
      <ol className={styles.ordered} aria-label={t('admission.title')}>
        {admission.map(({ plugin, settings, mechanism }) => (
          <li key={plugin}>
            {plugin}
            {Object.entries(settings).map(([key, value]) => (
              <Muted key={key}>{`${key}: ${value}`}</Muted>
            ))}
            {mechanism && (
              <Muted>{t('admission.mechanism', { mechanism })}</Muted>
            )}
          </li>
        ))}
      </ol>
    </Section>
  );
}
