import { coerce } from 'semver';

/** What an OpenShift release's API server is known to offer. A guest's own discovery has the last word. */
export function releaseOffers(version: string | undefined): {
  mutatingPolicy: 'stable' | 'preview' | 'none';
  /** ValidatingAdmissionPolicy, and an override operator that can run on workers. */
  fallbacks: boolean;
} {
  const release = coerce(version);
  if (!release) {
    return { mutatingPolicy: 'none', fallbacks: true };
  }
  const since = (minor: number): boolean =>
    release.compare(`4.${minor}.0`) >= 0;
  if (since(23)) {
    return { mutatingPolicy: 'stable', fallbacks: true };
  }
  return {
    mutatingPolicy: since(20) ? 'preview' : 'none',
    fallbacks: since(17),
  };
}
