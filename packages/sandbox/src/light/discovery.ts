import type { LightKind } from './LightKind';

const VERBS = ['create', 'delete', 'get', 'list', 'patch', 'update', 'watch'];

/** The discovery document at `path`, if there is one. */
export function discovery(
  kinds: readonly LightKind[],
  path: string,
): object | undefined {
  if (path === '/version') {
    return { major: '1', minor: '33', gitVersion: 'v1.33.6' };
  }
  if (path === '/api') {
    return { kind: 'APIVersions', versions: ['v1'] };
  }
  if (path === '/apis') {
    return { apiVersion: 'v1', kind: 'APIGroupList', groups: groupsOf(kinds) };
  }
  const groupVersion = path.replace(/^\/apis?\//, '');
  if (path.startsWith('/apis/') && !groupVersion.includes('/')) {
    return groupsOf(kinds).find(({ name }) => name === groupVersion);
  }
  const resources = kinds
    .filter(({ apiVersion }) => apiVersion === groupVersion)
    .map(({ plural, kind, namespaced, shortNames }) => ({
      name: plural,
      singularName: kind.toLowerCase(),
      kind,
      namespaced,
      shortNames,
      verbs: VERBS,
    }));
  return resources.length
    ? { apiVersion: 'v1', kind: 'APIResourceList', groupVersion, resources }
    : undefined;
}

function groupsOf(kinds: readonly LightKind[]): { name: string }[] {
  const all = [...new Set(kinds.map(({ apiVersion }) => apiVersion))]
    .filter(apiVersion => apiVersion.includes('/'))
    .map(groupVersion => ({
      groupVersion,
      version: groupVersion.split('/')[1],
    }));
  const groups = Map.groupBy(all, one => one.groupVersion.split('/')[0]);
  return [...groups].map(([name, versions]) => ({
    name,
    versions,
    preferredVersion: versions[0],
  }));
}
