import type { ClusterKind } from 'backstage-plugin-hosted-clusters-common';
import {
  EVIDENCE_KINDS,
  type KubeKind,
  type KubeObject,
} from 'backstage-plugin-hosted-clusters-node/internal';
import pLimit from 'p-limit';
import type { Selection } from '../../kube/KubeClient';
import { isKubeError } from '../../kube/KubeError';
import {
  type Evidence,
  type EvidenceKind,
  objectsOn,
  type Unseen,
} from './Evidence';
import type { EvidenceSource } from './EvidenceSource';
import { readCrashLogs } from './readCrashLogs';
import { systemSelections } from './systemSelections';

/** Where one cluster's evidence is. A side or a namespace that is absent is not asked. */
export interface EvidencePlan {
  kind: ClusterKind;
  management?: EvidenceSource;
  guest?: EvidenceSource;
  namespaces?: Partial<Record<EvidenceKind['scope'], string>>;
  /** True for a guest's kinds that are watched already. */
  isWatched?(kind: KubeKind): boolean;
}

const CONCURRENCY = 4;

function wantedBy({ kind, isWatched }: EvidencePlan): EvidenceKind[] {
  return EVIDENCE_KINDS.filter(
    wanted =>
      wanted.for.includes(kind) &&
      !(wanted.side === 'guest' && isWatched?.(wanted)),
  );
}

/** The operator's log tells of every cluster on its hub, so it is no evidence for one cluster's owners. */
function ownPods(
  { kind, namespaces }: EvidencePlan,
  objects: KubeObject[],
): KubeObject[] {
  return objects.filter(
    ({ metadata }) =>
      kind !== 'hosted' || metadata.namespace === namespaces?.['control-plane'],
  );
}

/** Fetches what diagnosis reads beyond the watches. It never fails: what cannot be read is unseen, with the reason. */
export async function gatherEvidence(plan: EvidencePlan): Promise<Evidence> {
  const limit = pLimit(CONCURRENCY);
  const unseen: Unseen[] = [];
  const unreachable: EvidenceKind[] = [];
  const outages = new Map<EvidenceSource, Error>();
  let system: Promise<Selection[]> | undefined;

  async function read(
    source: EvidenceSource,
    { apiVersion, kind, side, scope, fieldSelector }: EvidenceKind,
  ): Promise<KubeObject[]> {
    const type = { apiVersion, kind };
    // A shared answer may be from before the change that is being looked into, so only neighbours share one.
    const shared =
      plan.kind === 'hosted' &&
      side === 'management' &&
      scope !== 'control-plane';
    const list = (namespace?: string): Promise<KubeObject[]> =>
      source[shared ? 'listShared' : 'list'](type, {
        namespace,
        fieldSelector,
      });
    if (scope === 'cluster') {
      return list();
    }
    if (scope === 'system-namespaces') {
      const objects: KubeObject[] = [];
      for (const where of await (system ??= systemSelections(source))) {
        const both = [fieldSelector, where.fieldSelector].filter(Boolean);
        const selection = { ...where, fieldSelector: both.join() || undefined };
        objects.push(...(await source.list(type, selection)));
      }
      return objects;
    }
    const namespace = plan.namespaces?.[scope];
    if (!namespace) {
      return [];
    }
    if (kind === 'Namespace') {
      return source.list(type, { fieldSelector: `metadata.name=${namespace}` });
    }
    return list(namespace);
  }

  async function readSide(
    side: EvidenceKind['side'],
  ): Promise<[EvidenceKind, KubeObject[]][]> {
    const source = plan[side];
    if (!source) {
      return [];
    }
    const reads = wantedBy(plan)
      .filter(wanted => wanted.side === side)
      .map(wanted =>
        limit(async (): Promise<[EvidenceKind, KubeObject[]]> => {
          let failure = outages.get(source);
          try {
            if (!failure) {
              return [wanted, await read(source, wanted)];
            }
          } catch (error) {
            failure = error as Error;
            // Each further kind would only wait out its own deadline.
            if (isKubeError(error, 'unreachable') && !error.code) {
              outages.set(source, error);
            }
          }
          unseen.push({ side, kind: wanted.kind, reason: failure.message });
          if (isKubeError(failure, 'unreachable', 'throttled')) {
            unreachable.push(wanted);
          }
          return [wanted, []];
        }),
      );
    return Promise.all(reads);
  }

  const [management, guest, servedApiGroups] = await Promise.all([
    readSide('management'),
    readSide('guest'),
    plan.management?.client.discovery.groups().catch(() => undefined),
  ]);
  const lists = new Map([...management, ...guest]);
  const logs = await Promise.all([
    plan.management &&
      readCrashLogs(
        plan.management.client,
        'management',
        ownPods(plan, objectsOn('management', lists)),
      ),
    plan.guest &&
      readCrashLogs(plan.guest.client, 'guest', objectsOn('guest', lists)),
  ]);
  // Health must not seem to change with the order in which answers came.
  unseen.sort((a, b) => (a.side + a.kind).localeCompare(b.side + b.kind));
  return {
    lists,
    logs: logs.flatMap(each => each ?? []),
    unseen,
    unreachable,
    servedApiGroups,
  };
}
