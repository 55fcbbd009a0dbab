import { setTimeout as sleep } from 'node:timers/promises';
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

/** Backstage needs the database to say what a user may do. Once that has failed, its answer is given this long. */
const GRACE_MS = 250;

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

/** Waits for `answer`, but not for long after `witness` has failed. */
function unlessFailed<T>(
  answer: Promise<T>,
  witness: Promise<unknown>,
): Promise<T> {
  const givenUp = witness.then(
    () => answer,
    error =>
      sleep(GRACE_MS, undefined, { ref: false }).then(() =>
        Promise.reject(error),
      ),
  );
  return Promise.race([answer, givenUp]);
}

/** Health is in memory, so the page has it even while its other parts cannot be had. */
export async function getOverview(
  services: Services,
  call: Call,
  id: string,
): Promise<ClusterOverview> {
  const outages: { actions?: string; timeline?: string } = {};
  const orElse =
    <T>(part: keyof typeof outages, fallback: (reason: string) => T) =>
    (error: unknown): T => {
      if (error instanceof ServiceUnavailableError) {
        outages[part] = error.message;
      } else if (!(error instanceof NotFoundError)) {
        throw error;
      }
      return fallback(error.message);
    };

  const entry = await findReadable(services, call, id).catch(error =>
    error instanceof NotFoundError ? undefined : Promise.reject(error),
  );
  const events = getTimeline(services, call, id);
  const [actions, timeline] = await Promise.all([
    entry &&
      unlessFailed(allowedActions(services, call, entry), events).catch(
        orElse('actions', noActions),
      ),
    events.catch(orElse('timeline', () => undefined)),
  ]);
  return {
    current: entry &&
      actions && {
        cluster: entry.cluster,
        health: timeline ? entry.health : withoutRounds(entry),
        actions,
      },
    timeline: timeline?.items ?? [],
    outage: outages.timeline ?? outages.actions,
  };
}
