import {
  ANNOTATIONS,
  encodeAccessTerms,
} from 'backstage-plugin-hosted-clusters-node/internal';
import type { ClusterTask, TaskContext } from '../cluster/ClusterTask';
import { patchLive } from '../cluster/patchLive';
import { profileOf, type GuestAccess } from './GuestAccess';

/** Keeps a cluster's record of its profile's access terms current, so that a profile's removal gives nobody more. */
export function createAccessTermsTask(
  access: Pick<GuestAccess, 'profile'>,
): ClusterTask {
  function changedTerms({ entry }: TaskContext): string | undefined {
    const recorded =
      entry.hostedCluster.metadata.annotations?.[ANNOTATIONS.access];
    const terms = profileOf(access, entry)?.access;
    const current = terms ? encodeAccessTerms(terms) : undefined;
    return current === recorded ? undefined : current;
  }

  return {
    name: 'access terms',
    isDue: context => changedTerms(context) !== undefined,
    async run(context: TaskContext): Promise<void> {
      await patchLive(context.hub, context.entry.hostedCluster, () => ({
        record: { access: changedTerms(context) },
      }));
    },
  };
}
