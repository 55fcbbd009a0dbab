import { NotFoundError } from '@backstage/errors';
import type { ClusterOverview } from 'backstage-plugin-hosted-clusters-common';
import type { Call } from '../../access/Gate';
import type { Services } from '../Services';
import { allowedActions } from './allowedActions';
import { findReadable } from './findCluster';
import { getTimeline } from './views';

export async function getOverview(
  services: Services,
  call: Call,
  id: string,
): Promise<ClusterOverview> {
  const entry = await findReadable(services, call, id).catch(error => {
    if (!(error instanceof NotFoundError)) {
      throw error;
    }
    return undefined;
  });
  return {
    current: entry && {
      cluster: entry.cluster,
      health: entry.health,
      actions: await allowedActions(services, call, entry),
    },
    timeline: await getTimeline(services, call, id).then(
      ({ items }) => items,
      () => [],
    ),
  };
}
