import type { Health } from 'backstage-plugin-hosted-clusters-common';
import type { ReactElement } from 'react';
import { Fold } from '../components/Fold';
import { useText } from '../text/useText';
import styles from './cluster.module.css';
import { FindingCallout } from './FindingCallout';

export function Findings({ health }: { health: Health }): ReactElement {
  const t = useText();
  const [root, ...others] = health.findings;
  const unseen = health.unseen ?? [];
  return (
    <>
      {root && <FindingCallout finding={root} />}
      {!root && health.status === 'healthy' && <div>{t('finding.none')}</div>}
      {!root && ['degraded', 'unavailable'].includes(health.status) && (
        <div>{t('finding.notYet')}</div>
      )}
      {others.length > 0 && (
        <Fold title={t('finding.others', { count: others.length })}>
          {others.map((finding, index) => (
            <FindingCallout key={index} finding={finding} />
          ))}
        </Fold>
      )}
      {unseen.length > 0 && (
        <Fold title={t('finding.unseen')}>
          <ul className={styles.list}>
            {unseen.map(sentence => (
              <li key={sentence}>{sentence}</li>
            ))}
          </ul>
        </Fold>
      )}
    </>
  );
}
