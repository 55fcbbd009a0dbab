import { kindNamed } from 'backstage-plugin-hosted-clusters-node/internal';

// Below these two folders, `oc adm inspect` names things after the cluster's own namespaces and objects.
const OBJECT_FOLDERS = ['namespaces', 'cluster-scoped-resources'];

// Logs, a third cluster's objects, and older copies that would be taken for the present state.
const UNRELATED_FOLDERS = [
  'audit_logs',
  'external-infra-clusters',
  'host_service_logs',
  'insights-data',
  'network_logs',
  'static-pods',
  '__MACOSX',
];

/** Pages, scripts, older copies, and must-gather's account of its own run. */
const NO_OUTPUT = /(\.(html?|css|js|sh|bak|old|orig|logs)|~)$/i;
const READABLE = /^[^.]+$|\.(ya?ml|json|ndjson|jsonl|txt|out|tar|tgz)(\.gz)?$/i;

function outerPart(place: string[]): string[] {
  const end = place.findIndex(name => OBJECT_FOLDERS.includes(name));
  return end < 0 ? place : place.slice(0, end);
}

/** Whether to look into a folder. `place` is its path below the one that was given. */
export function isWorthEntering(place: string[]): boolean {
  return (
    !place.some(name => name.startsWith('.')) &&
    !outerPart(place).some(name => UNRELATED_FOLDERS.includes(name))
  );
}

export function isWorthOpening(place: string[]): boolean {
  const name = place.at(-1) ?? '';
  return (
    isWorthEntering(place) &&
    (place.length === 1 ? !NO_OUTPUT.test(name) : READABLE.test(name))
  );
}

/** Whether a file is where `oc adm inspect` or `must-gather` would put it. */
export const isInDump = (place: string[]): boolean =>
  outerPart(place).length < place.length;

/** The kind that a file's path names, as in `config/node/NAME.json` or `cluster-resources/pods/NAMESPACE.json`. */
export function kindAt(place: string[]): string | undefined {
  return place
    .slice(-3)
    .map(name => name.replace(/(\.(ya?ml|json|txt|gz))+$/, ''))
    .filter(name => /^[a-z]+$/.test(name) && !OBJECT_FOLDERS.includes(name))
    .map(kindNamed)
    .find(Boolean);
}

/** Whether a folder's name says nothing of the files in it. */
export function isMereWrapper(name: string): boolean {
  const place = [name, ''];
  return (
    isWorthEntering(place) &&
    !isInDump(place) &&
    guestOf(place) === undefined &&
    kindAt(place) === undefined
  );
}

/** `hypershift dump cluster` leaves an archive of the dump inside the dump. */
export function isCopyOfFolder(name: string, siblings: string[]): boolean {
  return (
    name.startsWith('hypershift-dump.tar') && siblings.includes('namespaces')
  );
}

/**
 * The name of the hosted cluster from whose inside a file was saved: `hypershift dump cluster` puts those files under
 * `hostedcluster-NAME`. It is empty for a file or folder that is just called `guest`.
 */
export function guestOf(place: string[]): string | undefined {
  const outer = outerPart(place);
  const folders = outer.length === place.length ? outer.slice(0, -1) : outer;
  const named = folders.findLast(name =>
    /^hostedcluster-(?!.*\.t(ar|gz))/.test(name),
  );
  if (named) {
    return named.slice('hostedcluster-'.length);
  }
  return outer.some(name => /^guest(\.|$)/.test(name)) ? '' : undefined;
}
