import { NotFoundError, ServiceUnavailableError } from '@backstage/errors';
import type {
  ClusterOverview,
  Health,
} from 'backstage-plugin-hosted-clusters-common';
import type { Call } from '../../access/Gate';
import type { FleetEntry } from '../../fleet/types';
import type { Services } from '../Services';
import { allowedActions, noActions } from './allowedActions';
import { findReadable } from './findCluster';
import { getTimeline } from './views';

/** No round looks for drift while the database is down, and none can record that. */
function withoutRounds({ cluster, health }: FleetEntry): Health {
  const bootstrapUnchecked = health.bootstrapUnchecked ?? {
    reason: "The portal's database is not answering.",
    remedy: 'Checks go on when it is back.',
  };
  return cluster.bootstrap?.state === 'complete'
    ? { ...health, bootstrapUnchecked }
    : health;
}

/** Health is in memory, so the page has it even while its other parts cannot be had. */
export async function getOverview(
  services: Services,
  call: Call,
  id: string,
): Promise<ClusterOverview> {
  let outage: string | undefined;
  const orElse =
    <T>(fallback: (reason: string) => T) =>
    (error: unknown): T => {
      if (error instanceof ServiceUnavailableError) {
        outage = error.message;
      } else if (!(error instanceof NotFoundError)) {
        throw error;
      }
      return fallback(error.message);
    };

  const entry = await findReadable(services, call, id).catch(error =>
    error instanceof NotFoundError ? undefined : Promise.reject(error),
  );
  const [actions, timeline] = await Promise.all([
    entry && allowedActions(services, call, entry).catch(orElse(noActions)),
    getTimeline(services, call, id).catch(orElse(() => undefined)),
  ]);
  return {
    current: entry &&
      actions && {
        cluster: entry.cluster,
        health: timeline ? entry.health : withoutRounds(entry),
        actions,
      },
    timeline: timeline?.items ?? [],
    outage,
  };
}
