import type {
  Health,
  OperatorHealth,
} from 'backstage-plugin-hosted-clusters-common';
import type { ReactElement } from 'react';
import { Ago } from '../components/Ago';
import { DataTable, type DataColumn } from '../components/DataTable';
import { Muted, Section } from '../components/Section';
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
  const text = silent ? t('operators.silent') : message;
  return (
    <>
      {name}
      {status !== 'healthy' && (
        <Message text={text}>
          {explainedBy && (
            <TextButton onClick={() => revealFinding(explainedBy)}>
              {t('operators.symptom')}
            </TextButton>
          )}
        </Message>
      )}
      {status === 'healthy' && message && <Message text={message} />}
    </>
  );
}

export function Operators({ health }: { health: Health }): ReactElement {
  const { operators } = health;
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
      width: '7.75rem',
      cell: ({ status }) => <StatusLabel status={status} />,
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
      <DataTable
        aria-label={t('operators.title')}
        columns={columns}
        rows={worstFirst(operators)}
        keyOf={({ name }) => name}
      />
    </Section>
  );
}
