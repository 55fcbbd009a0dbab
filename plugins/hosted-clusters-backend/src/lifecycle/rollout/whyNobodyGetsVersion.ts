import type { ChangeDependencies } from '../change/changeCluster';
import type { StoredRollout } from './types';

/** Why none of a rollout's profiles offers its version, if so. Such a rollout would complete, and change nothing. */
export function whyNobodyGetsVersion(
  { fleet, planner }: Pick<ChangeDependencies, 'fleet' | 'planner'>,
  { version, targets }: StoredRollout,
): string | undefined {
  if (!version || targets.some(target => target.version)) {
    return undefined;
  }
  const reasons = targets.flatMap(target => {
    const profile = planner.profile(target.profile ?? '');
    const hub = fleet.hub(target.hub);
    if (!profile || !hub) {
      return [];
    }
    const arch = fleet.get(target.id)?.cluster.arch ?? 'amd64';
    const release = planner.resolveVersion(profile, hub, version, arch);
    return ['severity' in release ? release.message : undefined];
  });
  return reasons.every(Boolean) ? reasons[0] : undefined;
}
