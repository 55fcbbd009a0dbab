import { Text } from '@backstage/ui';
import type { ReactElement, ReactNode } from 'react';

export function Muted({ children }: { children: ReactNode }): ReactElement {
  return (
    <Text as="div" variant="body-small" color="secondary">
      {children}
    </Text>
  );
}
