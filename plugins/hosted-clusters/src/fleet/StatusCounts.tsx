import type { Status } from 'backstage-plugin-hosted-clusters-common';
import type { ReactElement } from 'react';
import { StatusLabel } from '../components/StatusLabel';
import { STATUSES } from '../components/worstFirst';
import { useText } from '../text/useText';
import styles from './fleet.module.css';
import type { FleetView } from './useFleetView';

export function StatusCounts(props: {
  counts: Record<Status, number>;
  view: FleetView;
}): ReactElement {
  const { counts, view } = props;
  const t = useText();
  return (
    <div className={styles.counts} role="group" aria-label={t('fleet.counts')}>
      {STATUSES.map(status => {
        const chosen = view.query.status === status;
        return (
          <button
            key={status}
            type="button"
            aria-pressed={chosen}
            data-none={counts[status] === 0}
            onClick={() => view.set({ status: chosen ? '' : status })}
          >
            <strong>{counts[status]}</strong> <StatusLabel status={status} />
          </button>
        );
      })}
    </div>
  );
}
