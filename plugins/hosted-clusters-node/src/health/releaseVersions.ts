import type { HostedCluster, VersionStatus } from '../objects';
import { versionOfImage } from './versions';

type Release = { version?: string; image?: string };

/** Status may name the release by a mirror, or by digest where the spec has a tag. */
function isRelease(
  release: Release | undefined,
  image: string | undefined,
): boolean {
  if (!release?.image || !image) {
    return release !== undefined;
  }
  const [, digest] = release.image.split('@');
  if (release.image === image || (digest && image.endsWith(`@${digest}`))) {
    return true;
  }
  const sameTag = release.image.split(':').pop() === image.split(':').pop();
  return (
    (Boolean(digest) || sameTag) &&
    Boolean(release.version) &&
    release.version === versionOfImage(image)
  );
}

/** Whether the newest rollout is of this image, and complete. */
export function hasRolledOut(
  status: VersionStatus | undefined,
  image: string | undefined,
): boolean {
  const newest = status?.history?.[0];
  return newest?.state === 'Completed' && isRelease(newest, image);
}

/**
 * The version that last completed its rollout, the one asked for, and whether the control plane has completed
 * `spec.release.image`, after which node pools may follow it.
 */
export function releaseVersions(hostedCluster: HostedCluster): {
  current?: string;
  desired?: string;
  controlPlaneDone: boolean;
} {
  const image = hostedCluster.spec?.release?.image;
  const { version, controlPlaneVersion } = hostedCluster.status ?? {};
  const completed = version?.history?.find(
    entry => entry.state === 'Completed',
  );
  const target = [
    version?.desired,
    controlPlaneVersion?.desired,
    completed,
  ].find(release => release?.version && isRelease(release, image));
  return {
    current: completed?.version || versionOfImage(completed?.image),
    desired: target?.version ?? versionOfImage(image),
    controlPlaneDone:
      hasRolledOut(controlPlaneVersion, image) || hasRolledOut(version, image),
  };
}
