import {
  ConflictError,
  NotAllowedError,
  NotFoundError,
} from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import { clusterDeletePermission } from 'backstage-plugin-hosted-clusters-common';
import { z } from 'zod';
import type { Call } from '../../access/Gate';
import { actsFor } from '../../access/identify';
import { recordOf } from '../../lifecycle/recordOf';
import { requireHub } from '../../lifecycle/requireHub';
import { beginTeardown } from '../../lifecycle/teardown/beginTeardown';
import { forceFinalizer } from '../../lifecycle/teardown/forceFinalizer';
import type { Services } from '../Services';
import { authorize, findOwn, lookUp, noSuchCluster } from './findCluster';
import { parseInput } from './parseInput';

/** `deleting` is false when the cluster that was meant has gone already. */
export function remove(
  services: Services,
  call: Call,
  id: string,
  uid?: string,
): Promise<{ deleting: boolean }> {
  const meta = { cluster: id, uid };
  return services.gate.write(
    call,
    {
      eventId: 'cluster-delete',
      permission: clusterDeletePermission,
      severity: 'high',
      meta,
    },
    async standing => {
      const entry = await lookUp(services, id);
      if (!entry) {
        const gone = await services.timeline.lastSubject(id);
        const sight = await services.gate.sight(call);
        const known =
          gone &&
          (sight.covers(gone) || actsFor(standing.identity, gone.owner));
        if (!known || !standing.grant.covers(gone)) {
          throw noSuchCluster(id);
        }
        return { deleting: false };
      }
      if (
        uid &&
        entry.cluster.uid &&
        uid !== entry.cluster.uid &&
        (await services.gate.sight(call)).covers(entry.cluster)
      ) {
        return { deleting: false };
      }
      await authorize(services, call, standing, entry);
      if (!entry.hostedCluster || (uid && uid !== entry.cluster.uid)) {
        return { deleting: !entry.hostedCluster };
      }

      const hub = requireHub(services.fleet, entry.cluster.hub);
      await services.database.ping();
      try {
        await beginTeardown(services, hub, entry.hostedCluster, {
          reason: 'Deletion was requested.',
          by: standing.identity.subject,
          when(live) {
            if (recordOf(live).owner !== entry.cluster.owner) {
              throw new ConflictError(
                `Cluster ${id} has just been given to another owner.`,
              );
            }
            return true;
          },
        });
      } catch (error) {
        if (!(error instanceof NotFoundError)) {
          throw error;
        }
      }
      return { deleting: true };
    },
  );
}

const forceSchema = z.strictObject({
  finalizer: z.string().trim().min(1).max(320),
  confirm: z.boolean().optional(),
});

export function force(
  services: Services,
  call: Call,
  id: string,
  body: unknown,
): Promise<{ removed: boolean; mayLeak: string }> {
  const meta: JsonObject = { cluster: id };
  return services.gate.write(
    call,
    {
      eventId: 'cluster-force-finalizer',
      permission: clusterDeletePermission,
      severity: 'high',
      meta,
    },
    async standing => {
      const entry = await findOwn(services, call, standing, id);
      if (!standing.identity.administrator) {
        throw new NotAllowedError(
          'Only an administrator may force a finalizer.',
        );
      }
      const request = parseInput(forceSchema, body);
      Object.assign(meta, request);
      return forceFinalizer(services, entry, {
        ...request,
        actor: standing.identity.subject,
      });
    },
  );
}
