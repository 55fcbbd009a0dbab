import pLimit from 'p-limit';
import type { Hub } from '../fleet/types';
import { claimsOn, isSameClaim, type Claim } from '../quota/Claim';
import { balanceBooks } from './balanceBooks';
import type { ClusterTask, TaskContext } from './ClusterTask';
import type { Context } from './Context';
import { taskContext } from './taskContext';

const CONCURRENCY = 8;
/** A task begins nothing new after this, so that guests that hang cannot hold up the tasks after it. */
const TASK_BUDGET_MS = 3_000;
const FIRST_BACKOFF_MS = 2_000;
const MAX_BACKOFF_MS = 30_000;
/** The books are balanced this often even on a quiet hub, for what a request on another replica left behind. */
const AUDIT_EVERY_MS = 120_000;

/** Drives one hub's clusters from what it observes. It keeps nothing that a restart would miss. */
export class Reconciler {
  readonly #failures = new Map<string, { count: number; retryAt: number }>();
  #counted = false;
  #balanced?: { claims: Map<string, Claim>; revision: number; at: number };
  #surveyed?: { revision: number; clusters: TaskContext[] };

  constructor(
    private readonly context: Context,
    private readonly hub: Hub,
    private readonly tasks: ClusterTask[],
  ) {}

  async pass(signal?: AbortSignal): Promise<void> {
    if (!this.hub.synced || this.hub.problem) {
      return;
    }
    await this.#balance();
    let clusters = this.hub.viewOnly ? [] : this.#survey();
    for (const task of this.tasks) {
      const due = clusters.filter(cluster => task.isDue(cluster));
      if (due.length > 0) {
        await this.#run(task, due, signal);
        clusters = this.#survey();
      }
    }
    const forgetBefore = this.context.now().getTime() - MAX_BACKOFF_MS;
    for (const [key, { retryAt }] of this.#failures) {
      if (retryAt < forgetBefore) {
        this.#failures.delete(key);
      }
    }
  }

  /** True when the books were balanced not long ago, and no cluster's claim has changed since. */
  #isBalanced(): boolean {
    const { fleet, now } = this.context;
    const last = this.#balanced;
    if (!last || now().getTime() - last.at >= AUDIT_EVERY_MS) {
      return false;
    }
    if (last.revision !== fleet.revision) {
      const claims = claimsOn(this.hub);
      if (
        claims.size !== last.claims.size ||
        [...last.claims].some(
          ([uid, claim]) => !isSameClaim(claims.get(uid), claim),
        )
      ) {
        return false;
      }
      last.revision = fleet.revision;
    }
    return true;
  }

  async #balance(): Promise<void> {
    if (this.#isBalanced()) {
      return;
    }
    const { fleet, reservations, now } = this.context;
    const moment = {
      claims: claimsOn(this.hub),
      revision: fleet.revision,
      at: now().getTime(),
    };
    this.#balanced = (await balanceBooks(this.context, this.hub))
      ? moment
      : undefined;
    if (!this.#counted) {
      await reservations.markCounted(this.hub.name);
      this.#counted = true;
    }
  }

  /** An idle fleet's clusters are not described afresh on each pass. */
  #survey(): TaskContext[] {
    const { revision } = this.context.fleet;
    if (this.#surveyed?.revision !== revision) {
      const clusters = Array.from(this.hub.entries(), entry =>
        taskContext(this.context, this.hub, entry),
      );
      this.#surveyed = { revision, clusters };
    }
    const now = this.context.now();
    for (const cluster of this.#surveyed.clusters) {
      cluster.now = now;
    }
    return this.#surveyed.clusters;
  }

  async #run(
    task: ClusterTask,
    due: TaskContext[],
    signal?: AbortSignal,
  ): Promise<void> {
    // The budget may run out, so those that somebody waits for go first, and those that keep failing last.
    const rank = ({ entry: { cluster } }: TaskContext): number =>
      this.#failures.get(`${task.name} ${cluster.uid}`)?.count ??
      (cluster.phase === 'provisioning' ? -1 : 0);
    due.sort((a, b) => rank(a) - rank(b));
    const limit = pLimit(CONCURRENCY);
    const deadline = performance.now() + TASK_BUDGET_MS;
    await Promise.all(
      due.map(cluster =>
        limit(() =>
          signal?.aborted || performance.now() > deadline
            ? undefined
            : this.#attempt(task, cluster),
        ),
      ),
    );
  }

  async #attempt(task: ClusterTask, cluster: TaskContext): Promise<void> {
    const { id, uid } = cluster.entry.cluster;
    const key = `${task.name} ${uid}`;
    const { count, retryAt } = this.#failures.get(key) ?? {
      count: 0,
      retryAt: 0,
    };
    if (cluster.now.getTime() < retryAt) {
      return;
    }
    try {
      await task.run(cluster);
      this.#failures.delete(key);
    } catch (error) {
      const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** count, MAX_BACKOFF_MS);
      this.#failures.set(key, {
        count: count + 1,
        retryAt: this.context.now().getTime() + backoff,
      });
      this.context.logger[count === 0 ? 'warn' : 'debug'](
        `The ${task.name} step of cluster ${id} will be retried: ${error}`,
      );
    }
  }
}
