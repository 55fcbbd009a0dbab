import { setTimeout as sleep } from 'node:timers/promises';
import type { LoggerService } from '@backstage/backend-plugin-api';
import { ConflictError } from '@backstage/errors';
import {
  HostedClustersError,
  type Cluster,
  type Health,
  type HostedClustersApi,
} from 'backstage-plugin-hosted-clusters-common';
import { formatDuration } from 'backstage-plugin-hosted-clusters-common/internal';
import { findCluster, ignoreNotFound } from '../backend/findCluster';
import type { PinnedCluster } from '../backend/pinCluster';
import { describeCause, describeProgress, rootCause } from './describeProgress';
import { hasReached, type Goal } from './goals';

export interface WaitOptions {
  goal: Goal;
  timeoutMs: number;
  intervalMs: number;
  logger: LoggerService;
  signal?: AbortSignal;
}

type Look =
  { reached: true; cluster?: Cluster } | { reached: false; progress: string[] };

/** Logs each change until the cluster reaches the goal, and throws as soon as it cannot. */
export async function waitForCluster(
  api: HostedClustersApi,
  pinned: PinnedCluster,
  options: WaitOptions,
): Promise<Cluster | undefined> {
  const { goal, timeoutMs, intervalMs, logger, signal } = options;
  const deadline = performance.now() + timeoutMs;
  let logged: string[] = [];
  for (;;) {
    const look = await lookAt(api, pinned, goal).catch((error: Error): Look => {
      if (signal?.aborted || !isPassing(error)) {
        throw error;
      }
      return {
        reached: false,
        progress: [
          `No answer about ${pinned.id}, trying again: ${error.message}`,
        ],
      };
    });
    if (look.reached) {
      return look.cluster;
    }
    for (const line of look.progress) {
      if (!logged.includes(line)) {
        logger.info(line);
      }
    }
    logged = look.progress;
    if (performance.now() >= deadline) {
      const state = logged
        .filter(line => !line.startsWith('Done: '))
        .join('\n');
      throw new Error(
        `${pinned.id} was not ${goal} within ${formatDuration(timeoutMs)}, and is left as it is.\n${state}`,
      );
    }
    await sleep(intervalMs, undefined, { signal });
  }
}

async function lookAt(
  api: HostedClustersApi,
  { id, uid, gone }: PinnedCluster,
  goal: Goal,
): Promise<Look> {
  const cluster = gone ? undefined : await findCluster(api, id, uid);
  if (hasReached(goal, cluster)) {
    return { reached: true, cluster };
  }
  if (!cluster || (cluster.phase === 'deleting' && goal !== 'deleted')) {
    throw new ConflictError(
      `${id} ${cluster ? 'is being' : 'has been'} deleted, so it will not be ${goal}.`,
    );
  }
  const health = await api.getHealth(id).catch(ignoreNotFound);
  if (health) {
    throwIfHopeless(id, goal, health);
  }
  return {
    reached: false,
    progress: health ? describeProgress(cluster, health) : [],
  };
}

function throwIfHopeless(id: string, goal: Goal, health: Health): void {
  const cause = rootCause(health);
  if (
    !health.stale &&
    cause?.severity === 'error' &&
    cause.confidence === 'certain' &&
    cause.permanent
  ) {
    throw new ConflictError(
      `${id} will not be ${goal} until this is mended. ${describeCause(cause)}`,
    );
  }
}

/** A backend that restarts, or a hub that is away, need not end a wait of many minutes. */
function isPassing(error: Error): boolean {
  return error instanceof HostedClustersError
    ? error.status >= 500 || error.status === 429
    : error.name === 'TypeError' || error.name === 'TimeoutError';
}
