import { timestamp } from '../kube/conditions';
import type { HostedControlPlane } from './objects';
import type { Pace } from './Pace';
import type { Release } from './Release';

/** Seconds that each step takes at speed 1. Workers join, in four more, before `network`. */
const SECONDS = {
  created: 0,
  infrastructure: 2,
  etcd: 3,
  apiServer: 3,
  controlPlane: 2,
  network: 1.5,
  dns: 1.5,
  ingress: 1.5,
  complete: 1.5,
};

export type Step = keyof typeof SECONDS;

const STEPS = Object.keys(SECONDS) as Step[];

export interface Attempt extends Release {
  startedTime: string;
  controlPlaneTime?: string;
  completionTime?: string;
}

/** How far an install or an upgrade has come. It is kept on the HostedControlPlane. */
export interface Rollout {
  /** The last step that is done. */
  step: Step;
  /** Newest first. */
  history: [Attempt, ...Attempt[]];
}

export const ROLLOUT_ANNOTATION = 'sandbox.hosted-clusters/rollout';

export function readRollout(
  controlPlane: HostedControlPlane | undefined,
): Rollout | undefined {
  const json = controlPlane?.metadata.annotations?.[ROLLOUT_ANNOTATION];
  return json ? (JSON.parse(json) as Rollout) : undefined;
}

export function hasReached(rollout: Rollout | undefined, step: Step): boolean {
  return !!rollout && STEPS.indexOf(rollout.step) >= STEPS.indexOf(step);
}

/** Whether a control plane runs. It keeps running during an upgrade. */
export function isServing(rollout: Rollout | undefined): boolean {
  return !!rollout?.history.some(attempt => attempt.controlPlaneTime);
}

export function lastCompleted(rollout?: Rollout): Attempt | undefined {
  return rollout?.history.find(attempt => attempt.completionTime);
}

/** Aims the rollout at `release`, and takes every step whose time has come. */
export function advance(
  last: Rollout | undefined,
  release: Release,
  world: { pace: Pace; apiIsUp: boolean; hasWorkers: boolean; now?: string },
): Rollout {
  const now = world.now ?? timestamp();
  const rollout = aim(last, { ...release, startedTime: now });
  const [attempt] = rollout.history;
  for (const step of STEPS.slice(STEPS.indexOf(rollout.step) + 1)) {
    const timer = `${attempt.startedTime} ${attempt.image} ${step}`;
    const isDone =
      (world.hasWorkers || !hasReached(rollout, 'controlPlane')) &&
      world.pace.isDone(timer, SECONDS[step]) &&
      (world.apiIsUp || step !== 'apiServer');
    if (!isDone) {
      break;
    }
    rollout.step = step;
    if (step === 'controlPlane') {
      attempt.controlPlaneTime = now;
    } else if (step === 'complete') {
      attempt.completionTime = now;
    }
  }
  return rollout;
}

function aim(last: Rollout | undefined, attempt: Attempt): Rollout {
  if (last?.history[0].image === attempt.image) {
    return structuredClone(last);
  }
  return last && isServing(last)
    ? { step: 'apiServer', history: [attempt, ...last.history] }
    : { step: last?.step ?? 'created', history: [attempt] };
}
