import { Container, Header, PluginHeader } from '@backstage/ui';
import { RiStackLine } from '@remixicon/react';
import type { ReactElement, ReactNode } from 'react';
import { useLinks } from '../entities/useLinks';
import { useText } from '../text/useText';
import styles from './components.module.css';

/** The frame of the plugin's own pages, the same in both frontend systems. */
export function Page(props: {
  subtitle?: string;
  actions?: ReactNode;
  children: ReactNode;
}): ReactElement {
  const t = useText();
  return (
    <>
      <PluginHeader
        icon={<RiStackLine />}
        title={t('fleet.title')}
        titleLink={useLinks().fleet}
        customActions={props.actions}
      />
      {props.subtitle && <Header title={props.subtitle} />}
      <main className={styles.page}>
        <Container>{props.children}</Container>
      </main>
    </>
  );
}
