import { prerelease, rcompare } from 'semver';
import type { Release } from './Release';

/** @param arch - one architecture, or those of a cluster's pools with commas between them */
export function runsOn({ architectures }: Release, arch: string): boolean {
  return arch
    .split(/, ?/)
    .every(wanted => architectures.some(each => each === wanted));
}

/** Of two payloads of one version, the one for more architectures comes first. */
export function newestFirst(releases: Release[]): Release[] {
  return [...releases].sort(
    (a, b) =>
      rcompare(a.version, b.version) ||
      b.architectures.length - a.architectures.length,
  );
}

/**
 * The newest release that a selector matches. One for the architecture beats one that lacks it, and a finished
 * release beats a candidate.
 */
export function selectRelease(
  releases: Release[],
  selector: string,
  arch: string,
): Release | undefined {
  const matches = newestFirst(releases).filter(
    ({ version }) =>
      selector === 'latest' || `${version}.`.startsWith(`${selector}.`),
  );
  const fitting = matches.filter(release => runsOn(release, arch));
  const choice = fitting.length > 0 ? fitting : matches;
  return choice.find(({ version }) => !prerelease(version)) ?? choice[0];
}
