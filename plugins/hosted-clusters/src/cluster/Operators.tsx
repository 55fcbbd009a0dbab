import { useBreakpoint } from '@backstage/ui';
import type { OperatorHealth } from 'backstage-plugin-hosted-clusters-common';
import type { ReactElement } from 'react';
import { Ago } from '../components/Ago';
import { DataTable, type DataColumn } from '../components/DataTable';
import { Muted } from '../components/Muted';
import { Section } from '../components/Section';
import { StatusLabel } from '../components/StatusLabel';
import { TextButton } from '../components/TextButton';
import { worstFirst } from '../components/worstFirst';
import { useText } from '../text/useText';
import { countHealthy } from './countHealthy';
import { revealFinding } from './findingAnchor';
import { Message } from './Message';

function Name({ operator }: { operator: OperatorHealth }): ReactElement {
  const { name, status, silent, message, explainedBy } = operator;
  const t = useText();
  return (
    <>
      {name}
      <Message text={silent ? t('operators.silent') : message}>
        {explainedBy && status !== 'healthy' && (
          <TextButton onClick={() => revealFinding(explainedBy)}>
            {t('operators.symptom')}
          </TextButton>
        )}
      </Message>
    </>
  );
}

export function Operators(props: {
  operators: OperatorHealth[];
  sleeping?: boolean;
}): ReactElement {
  const { operators, sleeping } = props;
  const wide = useBreakpoint().up('md');
  const t = useText();
  if (operators.length === 0) {
    return (
      <Section title={t('operators.title')}>
        <Muted>{t('operators.none')}</Muted>
      </Section>
    );
  }
  const columns: DataColumn<OperatorHealth>[] = [
    {
      id: 'name',
      label: t('operators.name'),
      cell: operator => <Name operator={operator} />,
    },
    {
      id: 'status',
      label: t('fact.status'),
      width: wide ? '7.75rem' : '10rem',
      cell: ({ status, version, since }) => (
        <>
          <StatusLabel status={status} />
          {!wide && (
            <Muted>
              {version}
              {version && since && ' · '}
              <Ago time={since} />
            </Muted>
          )}
        </>
      ),
    },
    {
      id: 'version',
      label: t('fact.version'),
      width: '5rem',
      cell: ({ version }) => version,
    },
    {
      id: 'since',
      label: t('operators.since'),
      width: '8.25rem',
      cell: ({ since }) => <Ago time={since} />,
    },
  ];
  return (
    <Section title={t('operators.title')} aside={countHealthy(operators, t)}>
      {sleeping && <div>{t('operators.asleep')}</div>}
      <DataTable
        aria-label={t('operators.title')}
        columns={wide ? columns : columns.slice(0, 2)}
        rows={worstFirst(operators)}
        keyOf={({ name }) => name}
      />
    </Section>
  );
}
