import compact from 'lodash/compact';
import map from 'lodash/map';
import union from 'lodash/union';
import { followTarget, type Move } from './followTarget';
import { newsOf } from './newsOf';
import { isWell, mayStartAt, sickAlready } from './obstacles';
import { selects } from './selects';
import type {
  Action,
  Observation,
  Observed,
  StoredRollout,
  Target,
  Timing,
} from './types';

export interface RolloutStep {
  /** The same object if nothing in it has changed. It must be stored before any action is taken. */
  rollout: StoredRollout;
  /** By the target's position. */
  actions: Map<number, Action>;
}

/** A failed cluster keeps its place until it is healthy or skipped. */
const takesPlace = ({ state }: Target): boolean =>
  state === 'updating' || state === 'failed';

function withMove(target: Target, { action: _, ...fields }: Move): Target {
  const keys = Object.keys(fields) as (keyof typeof fields)[];
  return keys.some(key => fields[key] !== target[key])
    ? { ...target, ...fields }
    : target;
}

/** Begins a waiting cluster's turn, leaves it out, or lets the next one go ahead. */
function takeTurn(
  rollout: StoredRollout,
  target: Target,
  { cluster, faults, maintenance }: Observed,
  now: Date,
): Move {
  if (
    target.held ||
    maintenance ||
    target.told !== newsOf(target) ||
    !mayStartAt(now, rollout, cluster)
  ) {
    return {};
  }
  if (!cluster.owner || !selects(rollout.selector)(cluster)) {
    return { state: 'skipped', message: 'It no longer matches the selector.' };
  }
  if (faults.length > 0) {
    return { state: 'skipped', message: sickAlready(faults[0]) };
  }
  return isWell(cluster)
    ? {
        state: 'updating',
        message: 'Its turn has come.',
        held: true,
        since: now.toISOString(),
        action: cluster.sleeping ? 'wake' : 'change',
      }
    : {};
}

/** Only the faults of the cluster that a pause names are accepted by resuming. Any other pauses the rollout in its turn. */
function acceptFaults(
  { knownCauses = [], cause }: Target,
  seen: Observation,
): Move {
  const causes = typeof seen === 'object' ? map(seen.faults, 'cause') : [];
  return { knownCauses: compact(union(knownCauses, causes, [cause])) };
}

/** Decides a rollout's next step from what is known of its clusters now. */
export function stepRollout(
  rollout: StoredRollout,
  observe: (target: Target) => Observation,
  timing: Timing,
): RolloutStep {
  const targets = [...rollout.targets];
  const observations = targets.map(observe);
  const actions = new Map<number, Action>();
  const make = (position: number, move: Move): void => {
    targets[position] = withMove(targets[position], move);
    if (move.action) {
      actions.set(position, move.action);
    }
  };
  const situation = { ...timing, rollout };
  observations.forEach((seen, position) =>
    make(position, followTarget(targets[position], seen, situation)),
  );

  let { state, message } = rollout;
  const failedAt = targets.findIndex(target => target.state === 'failed');
  const failed = targets[failedAt];
  if (state === 'running' && failed) {
    make(failedAt, acceptFaults(failed, observations[failedAt]));
    state = 'paused';
    message = `Paused by cluster ${failed.id}: ${failed.message}`;
    actions.clear();
  }

  const places = targets.some(target => target.state === 'done')
    ? rollout.concurrency
    : 1;
  let free =
    state === 'running' ? places - targets.filter(takesPlace).length : 0;
  observations.forEach((seen, position) => {
    if (
      free > 0 &&
      targets[position].state === 'waiting' &&
      typeof seen === 'object'
    ) {
      make(position, takeTurn(rollout, targets[position], seen, timing.now));
      free -= takesPlace(targets[position]) ? 1 : 0;
    }
    const target = targets[position];
    // A failed cluster stays awake while its fault is looked into.
    const needsHold =
      state === 'cancelled' ? target.state === 'updating' : takesPlace(target);
    if (target.held && !needsHold && seen !== 'hub-lost') {
      actions.set(position, 'release');
    }
  });

  if (
    state === 'running' &&
    targets.every(
      target => !target.held && ['done', 'skipped'].includes(target.state),
    )
  ) {
    state = 'complete';
  }
  const isSame =
    state === rollout.state &&
    targets.every((target, position) => target === rollout.targets[position]);
  return {
    rollout: isSame ? rollout : { ...rollout, state, message, targets },
    actions,
  };
}
