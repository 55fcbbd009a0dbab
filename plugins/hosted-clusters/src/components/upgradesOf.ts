import type {
  Cluster,
  ProfileSummary,
} from 'backstage-plugin-hosted-clusters-common';

/** The versions of a profile that are newer than a cluster's, and run on its workers. */
export function upgradesOf(
  { version = '', arch = 'amd64' }: Cluster,
  profile: ProfileSummary,
): string[] {
  return profile.versions
    .filter(
      offer =>
        arch.split(/, ?/).every(each => offer.architectures.includes(each)) &&
        offer.version.localeCompare(version, 'en', { numeric: true }) > 0,
    )
    .map(offer => offer.version);
}
