import {
  findCondition,
  redact,
} from 'backstage-plugin-hosted-clusters-node/internal';
import type { FleetChange, FleetEntry } from '../../fleet/types';
import type { Context } from '../Context';
import { finishTeardown } from './finishTeardown';
import { recordLeak } from './recordLeak';
import { refreshRemnants } from './remnants';

const GAVE_UP = [
  'CloudResourcesDeletionTimedOut',
  'CloudResourcesCleanupSkipped',
];

function leakOf({ hostedCluster }: FleetEntry): string | undefined {
  const condition = findCondition(hostedCluster, 'CloudResourcesDestroyed');
  return condition?.reason && GAVE_UP.includes(condition.reason)
    ? redact(
        `HyperShift gave up on the cluster's cloud resources (${condition.reason}), so some may be left. ${condition.message ?? ''}`.trim(),
      )
    : undefined;
}

/**
 * The part of teardown that cannot wait for the reconciler, and so runs on every replica: a leak shows only in the
 * last moments of a HostedCluster. Everything here is safe to do twice.
 */
export class TeardownWatcher {
  readonly #leaks = new Map<string, { entry: FleetEntry; reason: string }>();
  #work: Promise<void> = Promise.resolve();
  #mayHaveRemnants = true;

  constructor(private readonly context: Context) {}

  onChange({ before, after }: FleetChange): void {
    const reason = after?.cluster.owner && leakOf(after);
    if (after && reason && reason !== (before && leakOf(before))) {
      this.#leaks.set(after.cluster.uid ?? '', { entry: after, reason });
      this.#enqueue(() => this.recordLeaks());
    }
    if (
      before?.hostedCluster &&
      before.cluster.owner &&
      before.cluster.uid !== after?.hostedCluster?.metadata.uid
    ) {
      this.#enqueue(() => this.#finish(before));
    }
  }

  /** Keeps a leak in memory until the database has it. Nothing may be released before that. */
  async recordLeaks(): Promise<void> {
    for (const [uid, { entry, reason }] of this.#leaks) {
      await recordLeak(this.context, entry, reason);
      this.#leaks.delete(uid);
    }
  }

  /** Catches up with the database, and with the teardowns that other replicas have ended. */
  async refresh(): Promise<void> {
    await this.recordLeaks();
    if (this.#mayHaveRemnants) {
      this.#mayHaveRemnants = (await refreshRemnants(this.context)) > 0;
    }
  }

  /** Resolves when what has been begun is done. */
  idle(): Promise<void> {
    return this.#work;
  }

  async #finish({ cluster }: FleetEntry): Promise<void> {
    this.#mayHaveRemnants = true;
    await this.recordLeaks();
    const hub = this.context.fleet.hub(cluster.hub ?? '');
    const reservation = await this.context.reservations.find(cluster.uid ?? '');
    if (hub && reservation && !hub.viewOnly) {
      await finishTeardown(this.context, hub, reservation);
    }
    await refreshRemnants(this.context);
  }

  #enqueue(step: () => Promise<void>): void {
    this.#work = this.#work
      .then(step)
      .catch(error =>
        this.context.logger.warn(
          `A step of a teardown will be retried: ${error}`,
        ),
      );
  }
}
