import { ago } from './times';

/** The ways in which a pod can be, for `plane` and `inside`. */
export const pods = {
  well: () => ({ conditions: ['Ready=True'], container: { ready: true } }),
  unready: () => ({
    conditions: ['Ready=False/ContainersNotReady'],
    container: { state: { running: {} } },
  }),
  unplaced: why => ({
    phase: 'Pending',
    conditions: [`PodScheduled=False/Unschedulable: ${why}`],
  }),
  unpulled: (from, why) => ({
    phase: 'Pending',
    conditions: ['Ready=False/ContainersNotReady'],
    container: {
      image: from,
      state: {
        waiting: {
          reason: 'ImagePullBackOff',
          message: `Back-off pulling image "${from}"`,
        },
      },
    },
    event: why && `Failed: Failed to pull image "${from}": ${why}`,
  }),
  betweenCrashes: restartCount => ({
    conditions: ['Ready=False/ContainersNotReady'],
    container: {
      restartCount,
      state: { running: {} },
      lastState: {
        terminated: { exitCode: 137, reason: 'OOMKilled', finishedAt: ago(1) },
      },
    },
  }),
  crashing: (message, reason = 'Error', restartCount = 9) => ({
    conditions: ['Ready=False/ContainersNotReady'],
    container: {
      restartCount,
      state: { waiting: { reason: 'CrashLoopBackOff' } },
      lastState: {
        terminated: {
          exitCode: reason === 'Error' ? 1 : 137,
          reason,
          message,
          finishedAt: ago(1),
        },
      },
    },
  }),
};
