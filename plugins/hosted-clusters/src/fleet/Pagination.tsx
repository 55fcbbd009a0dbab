import { TablePagination } from '@backstage/ui';
import type { ClusterPage } from 'backstage-plugin-hosted-clusters-common';
import type { ReactElement } from 'react';
import { useText } from '../text/useText';
import { PAGE_SIZE, type FleetView } from './useFleetView';

export function Pagination(props: {
  page: ClusterPage;
  view: FleetView;
}): ReactElement | null {
  const {
    items,
    totalItems,
    pageInfo: { nextCursor },
  } = props.page;
  const { page, next, previous } = props.view;
  const t = useText();
  const offset = page * PAGE_SIZE;
  return nextCursor || page > 0 ? (
    <TablePagination
      pageSize={PAGE_SIZE}
      pageSizeOptions={[PAGE_SIZE]}
      showPageSizeOptions={false}
      totalCount={totalItems}
      getLabel={() =>
        t('fleet.range', {
          from: String(offset + 1),
          to: String(offset + items.length),
          total: String(totalItems),
        })
      }
      hasNextPage={Boolean(nextCursor)}
      hasPreviousPage={page > 0}
      onNextPage={() => nextCursor && next(nextCursor)}
      onPreviousPage={previous}
    />
  ) : null;
}
