import {
  type KubeObject,
  type VersionStatus,
} from 'backstage-plugin-hosted-clusters-node/internal';
import { EvidenceSource } from './evidence/EvidenceSource';
import { type Examined, Examiner } from './evidence/Examiner';
import type { EvidencePlan } from './evidence/gatherEvidence';
import type { FleetContext } from './FleetContext';
import { GuestWatch } from './guest/GuestWatch';
import { ATTACHED_KINDS } from './guest/watchedKinds';
import { healthSummary } from './healthSummary';
import type { AttachedConfig } from './readClusterConfigs';
import { renew } from './Roster';
import { stalenessOf } from './stalenessOf';
import type { FleetEntry } from './types';

/** A cluster from config that is only watched. */
export class AttachedMember implements Examined {
  private entry?: FleetEntry;
  private readonly watch: GuestWatch;
  private readonly source: EvidenceSource;
  readonly examiner: Examiner;
  private readonly startedAt = Date.now();

  constructor(
    private readonly context: FleetContext,
    private readonly config: AttachedConfig,
  ) {
    this.examiner = new Examiner(context, this);
    this.watch = new GuestWatch(
      { ...config.connection, label: `Cluster ${config.name}` },
      {
        kinds: ATTACHED_KINDS,
        pacer: context.pacer,
        timing: context.timing,
        onChange: () => {
          this.examiner.cadence.changed(performance.now());
          context.queue.add(this);
        },
      },
    );
    this.source = new EvidenceSource(this.watch.client);
    this.refresh();
  }

  get isUntried(): boolean {
    return (
      this.watch.pending || (this.watch.reachable && !this.examiner.hasEvidence)
    );
  }

  start(): void {
    this.watch.start();
  }

  stop(): Promise<void> {
    return this.watch.stop();
  }

  refresh(): void {
    const { name, owner, connection } = this.config;
    const { sentinel, client, reachable } = this.watch;
    const staleness = reachable
      ? undefined
      : stalenessOf([sentinel], {
          subject: client.transport.subject,
          startedAt: this.startedAt,
        });
    const sight = this.watch.sight();
    const health = this.examiner.assess(
      { kind: 'attached', management: [], ...sight, ...staleness },
      'running',
    );
    const nodes = health.nodes ?? [];
    const arches = new Set(nodes.flatMap(node => node.arch ?? []));
    this.entry = renew(this.entry, {
      cluster: {
        id: name,
        kind: 'attached',
        name,
        owner,
        phase: 'running',
        apiUrl: connection.url,
        version: openShiftVersion(sight.guest) ?? nodes[0]?.version,
        arch: [...arches].sort().join(', ') || undefined,
        ...(reachable &&
          sentinel.state === 'synced' && {
            workers: nodes.length,
            readyWorkers: nodes.filter(n => n.status === 'healthy').length,
          }),
        ...healthSummary(health),
      },
      health,
    });
    this.context.roster.put(this.entry);
  }

  evidencePlan(): EvidencePlan | undefined {
    return this.watch.reachable
      ? {
          kind: 'attached',
          guest: this.source,
          isWatched: kind => this.watch.watches(kind),
        }
      : undefined;
  }
}

function openShiftVersion(
  objects: (KubeObject & { status?: VersionStatus })[] = [],
): string | undefined {
  return objects
    .find(({ kind }) => kind === 'ClusterVersion')
    ?.status?.history?.find(({ state }) => state === 'Completed')?.version;
}
