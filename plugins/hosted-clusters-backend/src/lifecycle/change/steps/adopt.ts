import type { PreflightFinding } from 'backstage-plugin-hosted-clusters-common';
import {
  ANNOTATIONS,
  encodeAccessTerms,
  type Profile,
} from 'backstage-plugin-hosted-clusters-node/internal';
import { refusal } from '../../../cluster/errors';
import { wasMadeByPortal } from '../../../cluster/wasMadeByPortal';
import { recordSize } from './recordSize';
import { planned, refuse, type Step, type StepInput } from './Step';

const MAY_ACCOMPANY = ['profile', 'owner', 'lifetime', 'protected'];

function checkFit(
  { change, entry: { cluster }, record }: StepInput,
  profile: Profile,
): PreflightFinding[] {
  const { name, platform, hubs, allowedOwners } = profile;
  const { owner = record.owner } = change;
  return [
    ...Object.keys(change)
      .filter(field => !MAY_ACCOMPANY.includes(field))
      .map(field =>
        refusal(
          field,
          'Giving a cluster a profile changes nothing in it. Ask for this afterwards.',
        ),
      ),
    !owner &&
      refusal(
        'owner',
        'The cluster has no owner. Give one together with the profile.',
      ),
    // `transfer` checks a new owner.
    owner === record.owner &&
      owner &&
      allowedOwners?.includes(owner) === false &&
      refusal(
        'owner',
        `${owner} may not use profile ${name}. Give another owner or profile.`,
      ),
    platform !== cluster.platform &&
      refusal(
        'profile',
        `Profile ${name} is for platform ${platform}, and the cluster is on ${cluster.platform}. Choose another.`,
      ),
    !hubs.includes(cluster.hub) &&
      refusal(
        'profile',
        `Profile ${name} is not for hub ${cluster.hub}. Choose another, or add the hub to it.`,
      ),
  ].flatMap(finding => finding || []);
}

/** Gives a profile to a cluster that others made, or whose own was renamed. Only the portal's annotations change. */
export async function adopt(input: StepInput): Promise<Step> {
  const { change, entry, hub, pools, profile, planner, now } = input;
  const { cluster, hostedCluster } = entry;
  if (change.profile === undefined) {
    return {};
  }
  if (profile && change.profile === cluster.profile) {
    return input.record.accepted ? {} : recordSize(input, profile);
  }
  if (!profile) {
    const offered = planner
      .summaries()
      .map(({ name }) => name)
      .join(', ');
    return refuse(
      'profile',
      `There is no profile ${change.profile}. The profiles are: ${offered || 'none yet'}.`,
    );
  }
  const findings = checkFit(input, profile);
  const unreadable = await planner.firstRecord({
    hub,
    profile,
    hostedCluster,
    pools,
    now,
  });
  if (typeof unreadable === 'string') {
    findings.push({
      severity: 'warning',
      field: 'profile',
      message: `It cannot be synced yet. ${unreadable}`,
    });
  }
  const { namespace, name } = hostedCluster.metadata;
  const sized = recordSize(input, profile);
  const argoCdFollows =
    profile.argoCd &&
    hostedCluster.metadata.annotations?.[ANNOTATIONS.argoCd] === 'true';
  return {
    findings: [...findings, ...(sized.findings ?? [])],
    record: {
      ...sized.record,
      profile: profile.name,
      access: encodeAccessTerms(profile.access),
      // Annotations that were copied from another cluster must not come alive.
      ...(!cluster.profile && {
        id: null,
        expiresAt: null,
        expiryWarning: null,
        applied: null,
        parts: null,
      }),
      ...(!wasMadeByPortal(cluster) && { adopted: `${namespace}/${name}` }),
    },
    changes: planned(
      'profile',
      `It gets the profile ${profile.name}. Nothing in it changes until it is synced${argoCdFollows ? ', but its registration with Argo CD follows at once' : ''}.`,
    ),
  };
}
