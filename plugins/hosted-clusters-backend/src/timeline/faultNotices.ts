import type { Cluster, Finding } from 'backstage-plugin-hosted-clusters-common';
import { heldUpKey } from '../cluster/heldUpKey';
import { sharedCauseKey } from '../fleet/query/sharedCauses';
import type { FleetEntry } from '../fleet/types';
import type { Entry, Fault, Notice } from './types';

const WHO_FIXES: Record<Finding['fixableBy'], string> = {
  owner: 'You can fix this',
  administrator: 'An administrator can fix this',
  provider: "The cluster's provider causes this",
};

export const isForAdministrators = (
  { kind }: Cluster,
  { fixableBy }: Finding,
): boolean => kind === 'hub' || fixableBy === 'administrator';

const addressed = (audience: Fault['audience'], notice: Notice): Notice =>
  audience === 'owner' ? notice : { ...notice, to: audience };

/** Tells of a finding that has lasted, or that was told as a warning and has become an error. */
export function faultBegan(
  audience: Fault['audience'],
  entry: FleetEntry,
  finding: Finding,
  isWorse: boolean,
): Entry {
  const { kind, id, name, hub = id, owner } = entry.cluster;
  const { cause, summary, fixableBy, remedy } = finding;
  const shared = sharedCauseKey(entry.cluster, finding);
  const isOwner = audience === 'owner';
  const whose = isOwner || !owner ? '' : ` It belongs to ${owner}.`;
  const worse = isWorse ? 'The fault has got worse. ' : '';
  const likeness = shared ?? `${hub} ${cause}`;
  return {
    // The task that changes the pools may have told the owner already.
    once: isOwner && cause === 'change-held-up' ? heldUpKey(entry) : undefined,
    fault:
      shared || !isOwner
        ? {
            cause,
            audience,
            begins: {
              // The warning's notification must not stand for the error.
              likeness: isWorse ? `${likeness} worse` : likeness,
              isShared: Boolean(shared),
            },
          }
        : undefined,
    notice: addressed(audience, {
      title: `${kind === 'hub' ? 'Hub' : 'Cluster'} ${name} needs attention`,
      description: `${worse}${summary}${whose} ${WHO_FIXES[isOwner ? fixableBy : 'administrator']}: ${remedy}`,
      severity: 'high',
    }),
  };
}

export function faultEnded(
  audience: Fault['audience'],
  { kind, name }: Cluster,
  cause: string,
  description: string,
): Entry {
  return {
    fault: { cause, audience },
    notice: addressed(audience, {
      title: `A fault on ${kind === 'hub' ? 'hub' : 'cluster'} ${name} has cleared`,
      description,
      severity: 'normal',
    }),
  };
}
