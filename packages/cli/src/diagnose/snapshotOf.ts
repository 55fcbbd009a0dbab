import type {
  KubeObject,
  Snapshot,
} from 'backstage-plugin-hosted-clusters-node/internal';
import { CliError } from '../CliError';
import type { Saved } from '../saved/readSaved';
import { pickCluster } from './pickCluster';

const has = (saved: Saved | undefined, kind: string): boolean =>
  saved?.objects.some(object => object.kind === kind) ?? false;

function guestIn(
  saved: Saved | undefined,
  name: string | undefined,
): KubeObject[] | undefined {
  const guests = saved?.guests ?? new Map<string, KubeObject[]>();
  if (name !== undefined) {
    return guests.get(name) ?? guests.get('');
  }
  if (guests.size > 1) {
    throw new CliError(
      `There are objects from inside ${guests.size} clusters. Pick one with --cluster:`,
      { details: [...guests.keys()].sort() },
    );
  }
  return [...guests.values()][0];
}

/** Sorts what was read into the hub's objects and the guest's. A whole dump has both, under either flag. */
export function snapshotOf(
  { management, guest }: { management?: Saved; guest?: Saved },
  wanted: string | undefined,
): Snapshot {
  if (
    management &&
    has(guest, 'HostedCluster') &&
    !has(management, 'HostedCluster')
  ) {
    throw new CliError(
      'The HostedCluster is under --guest, but it lives on the hub. Swap --management and --guest.',
    );
  }
  const guestHasHub =
    has(guest, 'HostedCluster') ||
    (!management && has(guest, 'MultiClusterEngine'));
  const hub = (management ?? (guestHasHub ? guest : undefined))?.objects ?? [];
  const onlyGuests =
    ![management, guest].some(saved => has(saved, 'HostedCluster')) &&
    [management, guest].some(saved => saved?.guests.has(wanted ?? ''));
  const cluster = onlyGuests ? undefined : pickCluster(hub, wanted)?.metadata;
  const name = cluster?.name ?? wanted;
  const inside = [
    guestIn(guest, name),
    guestHasHub ? undefined : guest?.objects,
    guestIn(management, name),
  ].find(objects => objects?.length);
  return {
    cluster: cluster && {
      namespace: cluster.namespace ?? '',
      name: cluster.name,
    },
    management: hub,
    guest: inside,
  };
}
