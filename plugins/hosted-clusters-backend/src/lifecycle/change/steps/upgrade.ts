import { releaseVersions } from 'backstage-plugin-hosted-clusters-node/internal';
import { checkUpgrade } from '../checkUpgrade';
import { refuse, withoutProfile, type Situation, type Step } from './Step';

export function upgrade(situation: Situation): Step {
  const { change, entry, record, hub, profile, planner } = situation;
  if (change.version === undefined) {
    return {};
  }
  if (!profile) {
    return refuse(
      'version',
      `${withoutProfile(situation)}, so no versions are offered for it.`,
    );
  }
  const release = planner.resolveVersion(
    profile,
    hub,
    change.version,
    entry.cluster.arch ?? 'amd64',
  );
  if ('severity' in release) {
    return { findings: [release] };
  }
  if (
    release.image === entry.hostedCluster.spec?.release?.image ||
    release.version === releaseVersions(entry.hostedCluster).desired
  ) {
    return {};
  }
  const obstacle =
    checkUpgrade(entry.hostedCluster, release.version) ??
    (record.poolChange?.image &&
      'Its workers are still to follow the last upgrade. Wait for that to finish.') ??
    ((change.sleeping ?? record.sleeping)
      ? 'An upgrade needs workers. Wake the cluster first.'
      : undefined);
  return obstacle
    ? refuse('version', obstacle)
    : {
        spec: { release: { image: release.image } },
        pools: { image: release.image },
        said: `Upgrade to ${release.version} begun.`,
      };
}
