import { Link } from '@backstage/ui';
import type { ReactElement } from 'react';
import { DataTable } from '../components/DataTable';
import { Muted } from '../components/Muted';
import { OwnerLink } from '../components/OwnerLink';
import { Section } from '../components/Section';
import { useFirstFew } from '../components/useFirstFew';
import { useLinks } from '../entities/useLinks';
import { useFormat } from '../text/useFormat';
import { useText } from '../text/useText';
import { useIdleClusters } from './useUsage';

export function IdleClusters(props: { owner?: string }): ReactElement | null {
  const t = useText();
  const format = useFormat();
  const links = useLinks();
  const { shown, toggle } = useFirstFew(useIdleClusters(props), 10);
  if (shown.length === 0) {
    return null;
  }
  return (
    <Section title={t('idle.title')}>
      <Muted>{t('idle.help')}</Muted>
      <DataTable
        aria-label={t('idle.title')}
        rows={shown}
        keyOf={({ cluster }) => cluster}
        columns={[
          {
            id: 'cluster',
            label: t('usage.cluster'),
            cell: ({ cluster }) => (
              <Link standalone weight="bold" href={links.cluster(cluster)}>
                {cluster}
              </Link>
            ),
          },
          {
            id: 'owner',
            label: t('usage.owner'),
            cell: ({ owner }) => <OwnerLink owner={owner} />,
          },
          {
            id: 'since',
            label: t('idle.since'),
            cell: ({ since }) => format.dateTime(since),
          },
        ]}
      />
      {toggle}
    </Section>
  );
}
