import type { Arch } from 'backstage-plugin-hosted-clusters-common';
import { prerelease, rcompare } from 'semver';
import type { Release } from './Release';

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
  arch: Arch | string,
): Release | undefined {
  const matches = newestFirst(releases).filter(
    ({ version }) =>
      selector === 'latest' || `${version}.`.startsWith(`${selector}.`),
  );
  const fitting = matches.filter(({ architectures }) =>
    architectures.some(each => each === arch),
  );
  const choice = fitting.length > 0 ? fitting : matches;
  return choice.find(({ version }) => !prerelease(version)) ?? choice[0];
}
