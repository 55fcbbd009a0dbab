import {
  formatDuration,
  formatWindow,
} from 'backstage-plugin-hosted-clusters-common/internal';
import { describeFault, isWell, mayStartAt, sickAlready } from './obstacles';
import type {
  Action,
  Observation,
  Observed,
  StoredRollout,
  Target,
  Timing,
} from './types';

/** What is to change in a target, and what is to be done to its cluster. */
export type Move = Partial<Target> & { action?: Action };

interface Situation extends Timing {
  rollout: Pick<StoredRollout, 'id' | 'state' | 'urgent'>;
}

const skip = (message: string): Move => ({
  state: 'skipped',
  message,
  cause: undefined,
});

const lasted = (
  since: string | undefined,
  duration: number,
  now: Date,
): boolean =>
  since !== undefined && now.getTime() - Date.parse(since) >= duration;

const isHeldBy = (
  { id }: Situation['rollout'],
  { maintenance }: Observed,
  now: Date,
): boolean =>
  maintenance?.rollout === id && Date.parse(maintenance.until) > now.getTime();

function fail(message: string, now: Date): Move {
  return {
    state: 'failed',
    message,
    since: now.toISOString(),
    healthySince: undefined,
  };
}

const describeWait = ({
  cluster: { phase, status, waitingFor },
}: Observed): string =>
  waitingFor?.length
    ? `It waits for ${waitingFor[0].object}: ${waitingFor[0].detail}`
    : `It is ${phase}, and its status is ${status}.`;

function unlessOverdue(
  target: Target,
  move: Move,
  { now, timeout }: Timing,
): Move {
  return target.state === 'updating' && lasted(target.since, timeout, now)
    ? fail(
        `It is not done after ${formatDuration(timeout)}. ${move.message ?? target.message}`,
        now,
      )
    : move;
}

function whileWaiting(seen: Observed, { rollout }: Situation): Move {
  const { cluster, faults, maintenance } = seen;
  const { owner, maintenanceWindow } = cluster;
  if (maintenance && maintenance.rollout !== rollout.id) {
    return {
      owner,
      message: `Waits for rollout ${maintenance.rollout} to finish with it.`,
    };
  }
  if (faults.length > 0) {
    return {
      owner,
      message: `It is left out if it still has this fault at its turn: ${describeFault(faults[0])}`,
    };
  }
  if (!isWell(cluster)) {
    return {
      owner,
      message: `Waits until it is healthy. ${describeWait(seen)}`,
    };
  }
  return {
    owner,
    message:
      maintenanceWindow && !rollout.urgent
        ? `Waits for its turn in its maintenance window, ${formatWindow(maintenanceWindow)}.`
        : 'Waits for its turn.',
  };
}

/** Its turn has come, and it is yet to be changed. */
function beforeChange(
  target: Target,
  seen: Observed,
  situation: Situation,
): Move {
  const { rollout, now } = situation;
  const { cluster, faults, maintenance } = seen;
  const isOurs = isHeldBy(rollout, seen, now);
  if (faults.length > 0) {
    return skip(sickAlready(faults[0]));
  }
  // Asked again, since waking takes time, and so may a restart.
  if (
    rollout.state !== 'running' ||
    !mayStartAt(now, rollout, cluster) ||
    (maintenance && !isOurs)
  ) {
    return { state: 'waiting', ...whileWaiting(seen, situation) };
  }
  if (cluster.sleeping && isOurs) {
    return skip('It was put to sleep again before it could be changed.');
  }
  if (!isWell(cluster)) {
    return unlessOverdue(
      target,
      { message: `Waits until it is healthy. ${describeWait(seen)}` },
      situation,
    );
  }
  return unlessOverdue(
    target,
    { action: cluster.sleeping ? 'wake' : 'change' },
    situation,
  );
}

function afterChange(
  target: Target,
  seen: Observed,
  situation: Situation,
): Move {
  const { now, soak } = situation;
  const { cluster, faults, isApplied } = seen;
  const { state, knownCauses = [], healthySince = now.toISOString() } = target;
  const fresh = faults.find(({ cause }) => !knownCauses.includes(cause));
  if (fresh) {
    return state === 'failed' && target.cause === fresh.cause
      ? { healthySince: undefined }
      : { ...fail(describeFault(fresh), now), cause: fresh.cause };
  }
  if (state === 'done') {
    return {};
  }
  // Sleep hides faults, so it proves nothing.
  if (cluster.sleeping) {
    return state === 'failed'
      ? { healthySince: undefined }
      : skip(
          'It was changed, and is asleep, so its health cannot be confirmed.',
        );
  }
  const say = (message: string): Move =>
    state === 'failed' ? {} : { message };
  if (!isWell(cluster) || !isApplied) {
    const message = faults[0]
      ? `It is not healthy yet. Mend it or skip it: ${describeFault(faults[0])}`
      : describeWait(seen);
    return unlessOverdue(
      target,
      { healthySince: undefined, ...say(message) },
      situation,
    );
  }
  // The operator takes a while to act on a change, and until then the cluster looks as well as before.
  const soakEnd = new Date(Date.parse(healthySince) + soak);
  if (now < soakEnd || !seen.hasLookedSince(soakEnd)) {
    return {
      healthySince,
      knownCauses: undefined,
      ...say(`It is healthy, and has to stay so for ${formatDuration(soak)}.`),
    };
  }
  if (target.version && cluster.version !== target.version) {
    return skip(
      `Its upgrade was withdrawn or replaced, and it runs ${cluster.version}.`,
    );
  }
  return {
    state: 'done',
    message: target.version
      ? `It runs ${target.version}, and is healthy.`
      : 'It is synced, and healthy.',
    cause: undefined,
    knownCauses: undefined,
    healthySince: undefined,
  };
}

/** Decides what follows for one cluster, apart from the start of its turn. */
export function followTarget(
  target: Target,
  seen: Observation,
  situation: Situation,
): Move {
  const { state } = target;
  const { rollout } = situation;
  const isCancelled = rollout.state === 'cancelled';
  const hasEnded =
    state === 'skipped' ||
    (isCancelled && (state === 'done' || state === 'failed'));
  if (seen === 'gone') {
    return {
      ...(!hasEnded && state !== 'done' && skip('It was deleted.')),
      held: undefined,
    };
  }
  if (isCancelled && state === 'waiting') {
    return skip('The rollout was cancelled.');
  }
  // Another replica may see the cluster, so nothing that it has noted is undone.
  if (hasEnded || seen === 'untried' || seen === 'hub-lost') {
    return {};
  }
  // The hub has the last word, since a backend may have stopped between its write there and the one to the database.
  if (
    !target.changed &&
    seen.maintenance?.rollout === rollout.id &&
    seen.maintenance.changed
  ) {
    return {
      state: 'updating',
      changed: true,
      held: true,
      since: situation.now.toISOString(),
    };
  }
  if (state === 'waiting') {
    return {
      ...whileWaiting(seen, situation),
      held: target.held || isHeldBy(rollout, seen, situation.now) || undefined,
    };
  }
  if (target.changed) {
    return afterChange(target, seen, situation);
  }
  return state === 'updating' ? beforeChange(target, seen, situation) : {};
}
