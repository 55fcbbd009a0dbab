import type {
  Finding,
  Health,
  Phase,
} from 'backstage-plugin-hosted-clusters-common';
import type { Snapshot } from 'backstage-plugin-hosted-clusters-node/internal';
import type { FleetContext } from '../FleetContext';
import type { Paced } from '../Pacer';
import type { Refreshable } from '../RefreshQueue';
import { CheckSchedule, type Urgency } from './CheckSchedule';
import { type Evidence, keepLastSeen, withEvidence } from './Evidence';
import { type EvidencePlan, gatherEvidence } from './gatherEvidence';

export interface CheckedCluster extends Refreshable {
  readonly checker: HealthChecker;
  /** True while this replica has yet to take its first look, as just after a start. */
  readonly isUntried: boolean;
  /** Undefined while no evidence can be had. */
  evidencePlan(): EvidencePlan | undefined;
}

function isCalm({ status, findings }: Health, phase: Phase): boolean {
  return (
    (phase === 'running' || phase === 'sleeping') &&
    (status === 'healthy' || status === 'unknown') &&
    findings.every(({ severity }) => severity === 'info')
  );
}

const withoutLogs = (finding: Finding): Finding => ({
  ...finding,
  evidence: finding.evidence.filter(({ fromLog }) => !fromLog),
});

/** Diagnoses one cluster from its watched objects and its evidence, and has that gathered when it is due. */
export class HealthChecker implements Paced {
  readonly schedule = new CheckSchedule();
  /** The last findings with what they quote from logs, if any does. Only owners and administrators may see these. */
  findingsWithLogs?: Finding[];
  private watched?: Snapshot;
  private evidence?: Evidence;
  /** All that is kept of a calm hosted cluster's evidence, which is a hundred times its other objects. */
  private swept?: Pick<Health, 'components' | 'unseen'>;
  private lookedCalm = true;
  private gathering?: Promise<Evidence>;
  /** When the gathering of the latest evidence began. */
  private gatheredAt?: Date;
  /** The same, for the latest evidence that has been diagnosed. */
  private lookedAt?: Date;

  constructor(
    private readonly context: FleetContext,
    private readonly cluster: CheckedCluster,
  ) {
    context.pacer.add(this);
  }

  get hasEvidence(): boolean {
    return this.evidence !== undefined;
  }

  /** Diagnoses the cluster. The result quotes no log, so anyone who may see the cluster may see it. */
  assess(watched: Snapshot, phase: Phase): Health {
    this.watched = watched;
    const health = this.assessWithLogs(watched, phase);
    const quotesLog = health.findings.some(({ evidence }) =>
      evidence.some(({ fromLog }) => fromLog),
    );
    this.findingsWithLogs = quotesLog ? health.findings : undefined;
    return quotesLog
      ? { ...health, findings: health.findings.map(withoutLogs) }
      : health;
  }

  /** All that diagnosis sees now, logs included, and its verdict. A calm cluster's evidence is not kept, and is gathered anew. */
  async inspect(): Promise<
    { snapshot: Snapshot; health: Health; at: Date } | undefined
  > {
    const plan = this.evidence ? undefined : this.cluster.evidencePlan();
    const evidence = plan ? await gatherEvidence(plan) : this.evidence;
    if (!this.watched) {
      return undefined;
    }
    const snapshot = evidence
      ? withEvidence(this.watched, evidence)
      : this.watched;
    return {
      snapshot,
      health: this.context.diagnose(snapshot),
      at: this.context.now(),
    };
  }

  /** The cluster with evidence that is gathered now, nodes included. Undefined while none can be had. */
  async readAfresh(): Promise<Snapshot | undefined> {
    const plan = this.cluster.evidencePlan();
    const evidence =
      plan && (await gatherEvidence({ ...plan, isWatched: undefined }));
    if (
      !evidence ||
      !this.watched ||
      evidence.unreachable.some(({ side }) => side === 'management')
    ) {
      return undefined;
    }
    const guest = this.watched.guest?.filter(({ kind }) => kind !== 'Node');
    return withEvidence({ ...this.watched, guest }, evidence);
  }

  /** Drops the evidence, also what is on its way, and asks for new. */
  forget(): void {
    this.evidence = undefined;
    this.swept = undefined;
    this.gathering = undefined;
    this.schedule.outdated(performance.now());
  }

  /** Whether evidence has been gathered since a time. If not, it soon will be. */
  lookSince(time: Date): boolean {
    const hasLooked = this.lookedAt !== undefined && this.lookedAt >= time;
    if (!hasLooked && !this.gathering && this.lookedAt === this.gatheredAt) {
      this.schedule.outdated(performance.now());
      this.review();
    }
    return hasLooked;
  }

  /** The hub has a Warning event about this cluster. */
  warned(): void {
    this.schedule.warned(performance.now());
    this.review();
  }

  review(): void {
    this.context.queue.add(this.cluster);
  }

  canGather(): boolean {
    return !this.gathering && this.cluster.evidencePlan() !== undefined;
  }

  async gather(): Promise<void> {
    const plan = this.cluster.evidencePlan();
    if (!plan) {
      return;
    }
    this.schedule.gathering(performance.now());
    const began = this.context.now();
    const gathering = gatherEvidence(plan);
    this.gathering = gathering;
    const evidence = await gathering;
    if (this.gathering === gathering) {
      this.gathering = undefined;
      this.evidence = keepLastSeen(this.evidence, evidence);
      this.gatheredAt = began;
      this.review();
    }
  }

  stop(): void {
    this.gathering = undefined;
    this.context.pacer.remove(this);
  }

  private assessWithLogs(watched: Snapshot, phase: Phase): Health {
    if (watched.staleSince) {
      // Nothing can be learned until data comes again, and that calls for a refresh by itself.
      this.schedule.reviewAt = Infinity;
      return this.diagnose(watched, this.evidence);
    }
    this.lookedAt = this.gatheredAt;
    const hosted = watched.kind === 'hosted';
    const health = hosted
      ? this.assessHosted(watched, phase)
      : this.diagnose(watched, this.evidence);
    let urgency: Urgency = phase === 'deleting' ? 'deleting' : 'troubled';
    if (isCalm(health, phase)) {
      urgency = hosted ? 'calm' : 'polled';
    }
    this.schedule.diagnosed(urgency, performance.now());
    return health;
  }

  private assessHosted(watched: Snapshot, phase: Phase): Health {
    const bare = this.diagnose(watched, undefined);
    const looksCalm = isCalm(bare, phase);
    if (looksCalm && !this.lookedCalm) {
      // The watches show it healed, and evidence from before would keep it red.
      this.forget();
    }
    this.lookedCalm = looksCalm;
    if (this.evidence) {
      const full = this.diagnose(watched, this.evidence);
      if (!looksCalm || !isCalm(full, phase)) {
        this.swept = undefined;
        return full;
      }
      const { components, unseen } = full;
      this.swept = {
        components,
        unseen: unseen?.filter(sentence => !bare.unseen?.includes(sentence)),
      };
      this.evidence = undefined;
    }
    if (!looksCalm || !this.swept) {
      return bare;
    }
    const unseen = [...(bare.unseen ?? []), ...(this.swept.unseen ?? [])];
    return {
      ...bare,
      components: this.swept.components,
      unseen: unseen.length > 0 ? unseen : undefined,
    };
  }

  private diagnose(watched: Snapshot, evidence: Evidence | undefined): Health {
    return this.context.diagnose(
      evidence ? withEvidence(watched, evidence) : watched,
    );
  }
}
