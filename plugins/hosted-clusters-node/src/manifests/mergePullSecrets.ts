import type { JsonObject } from '@backstage/types';
import type { PullSecret } from 'backstage-plugin-hosted-clusters-common';

/** A key under `auths` as container runtimes read it: a host, and perhaps a path in it. */
export function scopeOf(key: string): string {
  const [host, ...path] = key
    .replace(/^https?:\/\/([^/]*).*/is, '$1')
    .split('/')
    .filter(Boolean);
  const registry = host
    ?.toLowerCase()
    .replace(/^(index|registry-1)\.docker\.io$/, 'docker.io');
  return [registry, ...path].join('/');
}

/** Whether the credentials under a key are used for an image or a repository. */
export function covers(key: string, image: string): boolean {
  const repository = image.replace(/(\/[^/:@]+)[:@][^/]*$/, '$1');
  return `${repository}/`.startsWith(`${scopeOf(key)}/`);
}

/** CRI-O reads only `auth`. */
function withAuth(entry: JsonObject): JsonObject {
  const { auth, username, password } = entry;
  return auth || !password
    ? entry
    : {
        ...entry,
        auth: Buffer.from(`${username}:${password}`).toString('base64'),
      };
}

/**
 * Adds a request's credentials to the profile's, which win a conflict. The most specific key is the one used, so a
 * key for the repositories of the release is a conflict too.
 *
 * @param releaseSources - the release's image and its mirrors
 * @param inUse - the request's keys that a cluster has already. Away from the release, these win.
 */
export function mergePullSecrets(
  profile: PullSecret | undefined,
  request: PullSecret | undefined,
  releaseSources: string[],
  inUse: string[] = [],
): { merged: PullSecret; overruled: string[] } {
  const taken = inUse
    .filter(key => !releaseSources.some(source => covers(key, source)))
    .map(scopeOf);
  const shared = Object.entries(profile?.auths ?? {}).filter(
    ([key]) => !taken.includes(scopeOf(key)),
  );
  const ours = shared.map(([key]) => key);
  const guarded = releaseSources
    .filter(source => ours.some(key => covers(key, source)))
    .map(source => source.split('/').slice(0, 2).join('/'));
  const conflicts = (key: string): boolean =>
    ours.some(other => scopeOf(other) === scopeOf(key)) ||
    guarded.some(place => covers(place, scopeOf(key)));
  const theirs = Object.entries(request?.auths ?? {});
  const kept = [...shared, ...theirs.filter(([key]) => !conflicts(key))];
  return {
    merged: {
      auths: Object.fromEntries(
        kept.map(([key, entry]) => [key, withAuth(entry)]),
      ),
    },
    overruled: theirs
      .filter(([key]) => conflicts(key))
      .map(([key]) => scopeOf(key)),
  };
}
