import type {
  BootstrapState,
  Unchecked,
} from 'backstage-plugin-hosted-clusters-common';
import type { ReactElement } from 'react';
import { Muted } from '../components/Muted';
import { Section } from '../components/Section';
import { useText } from '../text/useText';
import styles from './cluster.module.css';

export function Admission(props: {
  bootstrap?: BootstrapState;
  unchecked?: Unchecked;
  /** True while the backend is not answering, which the page says elsewhere. */
  outdated: boolean;
}): ReactElement | null {
  const t = useText();
  if (!props.bootstrap?.admission?.length) {
    return null;
  }
  const { state, message, admission } = props.bootstrap;
  const { unchecked, outdated } = props;
  let standing: typeof state | 'drifted' | 'unchecked' = state;
  if (state === 'complete' && (message || unchecked || outdated)) {
    standing = message ? 'drifted' : 'unchecked';
  }
  return (
    <Section title={t('admission.title')} aside={t(`admission.${standing}`)}>
      {message && <div>{message}</div>}
      {unchecked && <div>{`${unchecked.reason} ${unchecked.remedy}`}</div>}
      <ol className={styles.ordered} aria-label={t('admission.title')}>
        {admission.map(({ plugin, settings, mechanism }) => (
          <li key={plugin}>
            {plugin}
            {Object.entries(settings).map(([key, value]) => (
              <Muted key={key}>{`${key}: ${value}`}</Muted>
            ))}
            {mechanism && (
              <Muted>
                {standing === 'complete'
                  ? t('admission.enforcedBy', { mechanism })
                  : t('admission.mechanism', { mechanism })}
              </Muted>
            )}
          </li>
        ))}
      </ol>
    </Section>
  );
}
