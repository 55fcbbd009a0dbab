import type { SchedulerService } from '@backstage/backend-plugin-api';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import { Journal } from '../timeline/Journal';
import { sendNotices } from '../timeline/sendNotices';
import { poolChangeTask } from './change/applyPoolChange';
import { sleepScheduleTask } from './change/sleepScheduleTask';
import type { ClusterTask } from './ClusterTask';
import type { Context } from './Context';
import { repairTask } from './create/repairTask';
import { expiryTask } from './expiry/expiryTask';
import { Reconciler } from './Reconciler';
import { teardownTask } from './teardown/advanceTeardown';
import { TeardownWatcher } from './teardown/TeardownWatcher';
import { Underway } from './Underway';

/** Short, since this is how long the work of a replica that was killed stays claimed. */
const TIMEOUT = { seconds: 30 };

/** One piece of recurring work. A `global` one runs on one replica at a time. */
interface Job {
  id: string;
  scope: 'global' | 'local';
  seconds: number;
  run(signal?: AbortSignal): Promise<void>;
}

/** Everything that happens without a request. */
export class BackgroundWork {
  readonly jobs: Job[];
  readonly #watcher: TeardownWatcher;
  readonly #unsubscribe: () => void;
  readonly #running = new Underway();
  readonly #stopped = new AbortController();

  /** @param guestTasks - work inside guests, which comes after the hub's */
  constructor(
    private readonly context: Context,
    guestTasks: ClusterTask[],
    notifications: NotificationService,
  ) {
    const hubs = context.fleet.hubs();
    const tasks = [
      teardownTask(context),
      repairTask(context),
      expiryTask(context),
      sleepScheduleTask,
      poolChangeTask,
      ...guestTasks,
    ];
    const journal = new Journal(context);
    const watcher = new TeardownWatcher(context);
    this.#watcher = watcher;
    this.#unsubscribe = context.fleet.subscribe(change =>
      watcher.onChange(change),
    );

    const reconcile = hubs.map((hub): Job => {
      const reconciler = new Reconciler(context, hub, tasks);
      const run = async (signal?: AbortSignal): Promise<void> => {
        await watcher.recordLeaks();
        await reconciler.pass(signal);
      };
      // Each run costs the scheduler a few queries, which many hubs would turn into steady load.
      return {
        id: `reconcile-${hub.name}`,
        scope: 'global',
        seconds: Math.max(2, Math.ceil(hubs.length / 3)),
        run,
      };
    });
    this.jobs = [
      ...reconcile,
      {
        id: 'teardowns',
        scope: 'local',
        seconds: 2,
        run: () => watcher.refresh(),
      },
      {
        id: 'timeline',
        scope: 'global',
        seconds: 2,
        run: signal => journal.catchUp(signal),
      },
      {
        id: 'notifications',
        scope: 'global',
        seconds: 3,
        run: () => sendNotices(context, notifications),
      },
      {
        id: 'prune-timeline',
        scope: 'global',
        seconds: 3600,
        run: () => journal.prune(),
      },
    ];
  }

  async schedule(scheduler: SchedulerService): Promise<void> {
    for (const { id, scope, seconds, run } of this.jobs) {
      const fn = (signal: AbortSignal): Promise<void> =>
        this.#running
          .add(run(signal))
          .catch(error =>
            this.context.logger.warn(`The job ${id} will be retried: ${error}`),
          );
      await scheduler.scheduleTask({
        id,
        scope,
        frequency: { seconds },
        timeout: TIMEOUT,
        signal: this.#stopped.signal,
        fn,
      });
    }
  }

  /** Resolves when the running jobs, and what the fleet's changes have set off, are done. */
  async idle(): Promise<void> {
    await Promise.all([this.#running.ended(), this.#watcher.idle()]);
  }

  /** Begins nothing new. */
  stop(): void {
    this.#stopped.abort();
    this.#unsubscribe();
  }
}
