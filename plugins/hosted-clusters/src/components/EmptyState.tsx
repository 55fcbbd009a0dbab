import { Card, Text } from '@backstage/ui';
import type { ReactElement, ReactNode } from 'react';
import styles from './components.module.css';

export function EmptyState(props: {
  icon: ReactElement;
  title: string;
  description: string;
  action?: ReactNode;
}): ReactElement {
  return (
    <Card className={styles.empty}>
      {props.icon}
      <Text as="h3" variant="title-x-small" weight="bold">
        {props.title}
      </Text>
      <Text as="p" color="secondary">
        {props.description}
      </Text>
      {props.action}
    </Card>
  );
}
