import { Button, Link, TablePagination } from '@backstage/ui';
import type {
  Rollout,
  RolloutCluster,
  RolloutClusterState,
} from 'backstage-plugin-hosted-clusters-common';
import { useState, type ReactElement } from 'react';
import { Choices } from '../components/Choices';
import { DataTable, type DataColumn } from '../components/DataTable';
import { Muted } from '../components/Muted';
import { OwnerLink } from '../components/OwnerLink';
import { useLinks } from '../entities/useLinks';
import { useFormat } from '../text/useFormat';
import { useText } from '../text/useText';
import { StateLabel } from './StateLabel';

const PAGE_SIZE = 25;
const ORDER: RolloutClusterState[] = [
  'failed',
  'updating',
  'waiting',
  'done',
  'skipped',
];

/** A rollout's clusters, with those that need a look first. */
export function RolloutClusters(props: {
  rollout: Rollout;
  /** Absent where none can be skipped. */
  onSkip?(id: string): void;
}): ReactElement {
  const { rollout, onSkip } = props;
  const t = useText();
  const format = useFormat();
  const links = useLinks();
  const [chosen, setChosen] = useState<string>();
  const [page, setPage] = useState(0);
  const states = ORDER.filter(state => rollout.counts[state] > 0);
  const only = states.find(state => state === chosen);
  const rows = (only ? [only] : states).flatMap(state =>
    rollout.clusters.filter(cluster => cluster.state === state),
  );
  const lastPage = Math.max(0, Math.ceil(rows.length / PAGE_SIZE) - 1);
  const shownPage = Math.min(page, lastPage);

  const columns: DataColumn<RolloutCluster>[] = [
    {
      id: 'id',
      label: t('rollout.cluster'),
      width: '18%',
      cell: ({ id }) => (
        <Link standalone weight="bold" href={links.cluster(id)}>
          {id}
        </Link>
      ),
    },
    {
      id: 'state',
      label: t('fact.status'),
      width: '8rem',
      cell: ({ state }) => <StateLabel state={state} />,
    },
    {
      id: 'owner',
      label: t('rollout.form.owner'),
      width: '12%',
      stacks: true,
      cell: ({ owner }) => <OwnerLink owner={owner} />,
    },
    {
      id: 'detail',
      label: t('rollout.detail'),
      cell: ({ state, message, changes = [] }) => (
        <>
          {message && format.readable(message)}
          {state !== 'skipped' && changes.length > 0 && (
            <Muted>
              {t('rollout.gets')}:{' '}
              {changes.map(({ setting }) => setting).join(', ')}
              {changes.some(({ replacesWorkers }) => replacesWorkers) &&
                ` · ${t('rollout.replacesWorkers')}`}
            </Muted>
          )}
        </>
      ),
    },
  ];
  if (onSkip) {
    columns.push({
      id: 'action',
      label: t('action.bar'),
      width: '6rem',
      stacks: true,
      cell: ({ id, state }) =>
        state !== 'done' &&
        state !== 'skipped' && (
          <Button
            variant="secondary"
            aria-label={t('rollout.skipOne', { id })}
            onPress={() => onSkip(id)}
          >
            {t('rollout.skip')}
          </Button>
        ),
    });
  }
  return (
    <>
      <Choices
        choices={states.map(state => ({
          value: state,
          label: `${t(`rollout.state.${state}`)} · ${rollout.counts[state]}`,
        }))}
        value={only}
        onChoose={state => {
          setChosen(state === only ? undefined : state);
          setPage(0);
        }}
      />
      <DataTable
        aria-label={t('rollout.clusters')}
        columns={columns}
        rows={rows.slice(shownPage * PAGE_SIZE, (shownPage + 1) * PAGE_SIZE)}
        keyOf={({ id }) => id}
      />
      {lastPage > 0 && (
        <TablePagination
          pageSize={PAGE_SIZE}
          pageSizeOptions={[PAGE_SIZE]}
          showPageSizeOptions={false}
          offset={shownPage * PAGE_SIZE}
          totalCount={rows.length}
          hasNextPage={shownPage < lastPage}
          hasPreviousPage={shownPage > 0}
          onNextPage={() => setPage(shownPage + 1)}
          onPreviousPage={() => setPage(shownPage - 1)}
        />
      )}
    </>
  );
}
