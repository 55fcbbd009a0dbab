import { findCondition } from '../../objects';
import type { Scene } from '../scene/Scene';
import { latest } from '../scene/times';
import { type Layer, rank } from './layers';
import { PATIENCE } from './patience';
import type { Sign } from './Signal';

/** The steps of an install, each of which everything after it waits for. */
const MILESTONES: [Layer, string][] = [
  ['endpoint', 'InfrastructureReady'],
  ['etcd', 'EtcdAvailable'],
  ['api-server', 'KubeAPIServerAvailable'],
  ['ignition', 'IgnitionEndpointAvailable'],
];

/** These are refused by the hub or by a registry, and no earlier step has a part in it. */
function waitsForNothing({ side, kind, reason }: Sign): boolean {
  return (
    side === 'hub' &&
    (/^(pull|unscheduled|claim|service|route|held|removal|event)$/.test(kind) ||
      reason === 'OOMKilled')
  );
}

function needsWorkers({ layer }: Sign): boolean {
  return rank(layer) >= rank('network') && layer !== 'teardown';
}

/**
 * For how long a sign has been to blame: its clock does not run while what it needs is still on its way.
 * `awaitsWorkers` says that none has joined, and that another sign will tell if none does.
 */
export function minutesWaited(
  sign: Sign,
  scene: Scene,
  awaitsWorkers: boolean,
): number {
  if (waitsForNothing(sign)) {
    return scene.age(sign.since);
  }
  const starts = [sign.since];
  if (scene.phase === 'provisioning') {
    for (const [layer, type] of MILESTONES) {
      const milestone =
        rank(layer) < rank(sign.layer)
          ? findCondition(scene.hostedCluster, type)
          : undefined;
      if (milestone?.status === 'False') {
        return -1;
      }
      starts.push(
        milestone?.status === 'True' ? milestone.lastTransitionTime : undefined,
      );
    }
  }
  if (needsWorkers(sign)) {
    if (awaitsWorkers) {
      return -1;
    }
    // A cluster that was restored or moved keeps conditions older than its objects, and has long had its workers.
    const isInherited =
      scene.age(sign.since) >
      scene.age(scene.hostedCluster?.metadata.creationTimestamp) +
        PATIENCE.outage;
    starts.push(isInherited && sign.since ? undefined : scene.workers.since);
  }
  return scene.age(latest(starts));
}
