import { useBreakpoint } from '@backstage/ui';
import type { Cluster } from 'backstage-plugin-hosted-clusters-common';
import type { ReactElement } from 'react';
import { ClusterLink } from '../components/ClusterLink';
import { DataTable, type DataColumn } from '../components/DataTable';
import { OwnerLink } from '../components/OwnerLink';
import { isLastKnown } from '../components/isLastKnown';
import { Muted } from '../components/Muted';
import { Staleness } from '../components/Staleness';
import { StatusLabel } from '../components/StatusLabel';
import { TimeLeft } from '../components/TimeLeft';
import { shortRef } from '../text/shortRef';
import { useFormat } from '../text/useFormat';
import { useText } from '../text/useText';
import type { FleetView } from './useFleetView';

export function ClusterTable(props: {
  clusters: Cluster[];
  /** Makes the columns sortable. */
  view?: FleetView;
  compact?: boolean;
  superseded?: boolean;
}): ReactElement {
  const { clusters, view, compact } = props;
  const t = useText();
  const format = useFormat();
  const wide = useBreakpoint().up('lg') && !compact;
  const hubOf = (cluster: Cluster): string | undefined =>
    cluster.kind === 'hosted' ? cluster.hub : t('fleet.attached');
  const timeLeftOf = (cluster: Cluster): ReactElement | false =>
    cluster.kind === 'hosted' &&
    cluster.phase !== 'pending' &&
    cluster.phase !== 'deleting' && <TimeLeft cluster={cluster} />;

  const name: DataColumn<Cluster> = {
    id: 'name',
    label: t('fact.name'),
    width: wide ? '15%' : '29%',
    cell: cluster => (
      <>
        <ClusterLink cluster={cluster} />
        {cluster.id !== cluster.name && (
          <Muted>
            {cluster.namespace && (
              <div>
                {t('fleet.namespace', { namespace: cluster.namespace })}
              </div>
            )}
            {t('fleet.id', { id: cluster.id })}
          </Muted>
        )}
        {!wide && (
          <Muted>
            {[
              !compact && cluster.owner && shortRef(cluster.owner),
              hubOf(cluster),
            ]
              .filter(Boolean)
              .join(' · ')}
            {cluster.expiresAt && <div>{timeLeftOf(cluster)}</div>}
          </Muted>
        )}
      </>
    ),
  };
  const status: DataColumn<Cluster> = {
    id: 'status',
    label: t('fact.status'),
    width: '7.75rem',
    cell: cluster => (
      <>
        <StatusLabel status={cluster.status} />
        {cluster.phase !== 'running' && (
          <Muted>{t(`phase.${cluster.phase}`)}</Muted>
        )}
        {cluster.outOfDate && <Muted>{t('sync.outOfDate')}</Muted>}
        <Staleness cluster={cluster} />
      </>
    ),
  };
  const cause: DataColumn<Cluster> = {
    id: 'cause',
    label: t('fact.rootCause'),
    cell: ({ rootFinding, stale, waitingFor: [wait] = [] }) => {
      if (!rootFinding) {
        return (
          wait && (
            <Muted>
              {t('fleet.waitingFor', {
                object: format.readable(wait.object),
                detail: format.readable(wait.detail),
              })}
            </Muted>
          )
        );
      }
      const { summary } = rootFinding;
      return isLastKnown(rootFinding, stale)
        ? t('fleet.lastKnown', { summary })
        : summary;
    },
  };
  const others: DataColumn<Cluster>[] = [
    {
      id: 'owner',
      label: t('fact.owner'),
      width: '9%',
      cell: ({ owner }) => <OwnerLink owner={owner} />,
    },
    { id: 'hub', label: t('fact.hub'), width: '9%', cell: hubOf },
    {
      id: 'version',
      label: t('fact.version'),
      width: '6rem',
      cell: cluster => cluster.version ?? cluster.desiredVersion,
    },
    {
      id: 'expiresAt',
      label: t('fact.timeLeft'),
      width: '6.5rem',
      cell: timeLeftOf,
    },
  ];

  return (
    <DataTable
      aria-label={t('fleet.table')}
      columns={[name, status, cause, ...(wide ? others : [])].map(column => ({
        ...column,
        sortable: view && column !== cause,
      }))}
      rows={clusters}
      keyOf={({ id }) => id}
      stale={props.superseded}
      sortDescriptor={
        view && {
          column: view.query.sort ?? 'status',
          direction: view.query.order === 'desc' ? 'descending' : 'ascending',
        }
      }
      onSortChange={({ column, direction }) =>
        view?.set({
          sort: String(column),
          order: direction === 'descending' ? 'desc' : '',
        })
      }
    />
  );
}
