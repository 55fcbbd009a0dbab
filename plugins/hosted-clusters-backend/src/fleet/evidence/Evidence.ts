import type {
  EVIDENCE_KINDS,
  KubeObject,
  Snapshot,
} from 'backstage-plugin-hosted-clusters-node/internal';
import type { Log } from './readCrashLogs';

export type EvidenceKind = (typeof EVIDENCE_KINDS)[number];
export type Unseen = NonNullable<Snapshot['unseen']>[number];

/** What was fetched about one cluster at one time, beyond what is watched. */
export interface Evidence {
  lists: Map<EvidenceKind, KubeObject[]>;
  logs: Log[];
  unseen: Unseen[];
  /** The lists that an outage or throttling kept from being read. */
  unreachable: EvidenceKind[];
  servedApiGroups?: string[];
}

export function objectsOn(
  side: EvidenceKind['side'],
  lists: Evidence['lists'],
): KubeObject[] {
  return [...lists].flatMap(([wanted, objects]) =>
    wanted.side === side ? objects : [],
  );
}

function isLogOf({ pod }: Log, { kind, metadata }: KubeObject): boolean {
  return (
    kind === 'Pod' &&
    metadata.namespace === pod?.namespace &&
    metadata.name === pod?.name
  );
}

/** A fault has not gone because the list that showed it is no longer answered. */
export function keepLastSeen(
  before: Evidence | undefined,
  after: Evidence,
): Evidence {
  const lists = new Map(after.lists);
  const logs = [...after.logs];
  for (const wanted of after.unreachable) {
    const objects = before?.lists.get(wanted) ?? [];
    lists.set(wanted, objects);
    logs.push(
      ...(before?.logs ?? []).filter(
        log =>
          log.side === wanted.side &&
          objects.some(object => isLogOf(log, object)),
      ),
    );
  }
  return { ...after, lists, logs };
}

export function withEvidence(watched: Snapshot, evidence: Evidence): Snapshot {
  return {
    ...watched,
    management: [
      ...watched.management,
      ...objectsOn('management', evidence.lists),
    ],
    // What was fetched from a guest says nothing once the guest has gone quiet.
    guest: watched.guest && [
      ...watched.guest,
      ...objectsOn('guest', evidence.lists),
    ],
    unseen: [...(watched.unseen ?? []), ...evidence.unseen],
    logs: evidence.logs.filter(({ side }) => side !== 'guest' || watched.guest),
    servedApiGroups: evidence.servedApiGroups,
  };
}
