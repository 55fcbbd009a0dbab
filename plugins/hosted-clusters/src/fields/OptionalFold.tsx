import { Badge } from '@backstage/ui';
import type { PreflightFinding } from 'backstage-plugin-hosted-clusters-common';
import type { ReactElement, ReactNode } from 'react';
import { Fold } from '../components/Fold';
import { useText } from '../text/useText';

/** Folded away, until it has a value or there is something to be told about it. */
export function OptionalFold(props: {
  title: string;
  inUse: boolean;
  findings: PreflightFinding[];
  children: ReactNode;
}): ReactElement {
  const { title, inUse, findings, children } = props;
  const t = useText();
  return (
    <Fold
      open={inUse || findings.some(({ severity }) => severity !== 'info')}
      title={
        <>
          {title}
          {inUse && <Badge size="small">{t('field.inUse')}</Badge>}
        </>
      }
    >
      {children}
    </Fold>
  );
}
