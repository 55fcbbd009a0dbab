import { Card, Flex, Text } from '@backstage/ui';
import type { ReactElement, ReactNode } from 'react';
import styles from './components.module.css';
import { Muted } from './Muted';

export function Section(props: {
  title?: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactElement {
  const { title, aside, children } = props;
  return (
    <Card className={styles.section}>
      {title && (
        <Flex justify="between" align="baseline">
          <Text as="h3" variant="body-large" weight="bold">
            {title}
          </Text>
          {aside && <Muted>{aside}</Muted>}
        </Flex>
      )}
      {children}
    </Card>
  );
}
