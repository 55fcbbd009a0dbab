import { condition, findCondition, override } from '../../kube/conditions';
import type { Condition } from '../../kube/KubeObject';
import { hasReached, lastCompleted, type Rollout } from '../Rollout';
import { clusterOperators } from './clusterOperators';
import type { Scene } from './Scene';

/** What a ClusterVersion's status and a HostedCluster's `status.version` have in common. */
export function versionStatus({ history }: Rollout): object {
  const [{ version: desiredVersion, image: desiredImage }] = history;
  return {
    desired: { version: desiredVersion, image: desiredImage },
    history: history.map(({ version, image, startedTime, completionTime }) => ({
      state: completionTime ? 'Completed' : 'Partial',
      version,
      image,
      startedTime,
      completionTime: completionTime ?? null,
      verified: false,
    })),
    availableUpdates: null,
    observedGeneration: 1,
  };
}

export function versionConditions(scene: Scene, rollout: Rollout): Condition[] {
  const [{ version, image }] = rollout.history;
  const completed = lastCompleted(rollout);
  const isComplete = hasReached(rollout, 'complete');
  const reason = 'FromClusterVersion';
  return override(
    [
      condition(
        'ReleaseAccepted',
        true,
        'PayloadLoaded',
        `Payload loaded version="${version}" image="${image}"`,
      ),
      condition(
        'Available',
        Boolean(completed),
        reason,
        completed && `Done applying ${completed.version}`,
      ),
      condition(
        'Progressing',
        !isComplete,
        reason,
        isComplete
          ? `Cluster version is ${version}`
          : `Working towards ${version}`,
      ),
      (completed && failure(scene)) ?? condition('Failing', false, reason),
      condition('Upgradeable', true, reason),
      condition(
        'RetrievedUpdates',
        false,
        'NoChannel',
        'The update channel has not been configured.',
      ),
    ],
    scene.damage.version,
  );
}

function failure(scene: Scene): Condition | undefined {
  const operators = clusterOperators(scene);
  const down = operators.filter(
    ({ status }) =>
      findCondition(status?.conditions, 'Available')?.status !== 'True',
  );
  const degraded = operators.filter(
    ({ status }) =>
      findCondition(status?.conditions, 'Degraded')?.status === 'True',
  );
  const [failing, reason, state] = down.length
    ? [down, 'ClusterOperatorsNotAvailable', 'not available']
    : [degraded, 'ClusterOperatorsDegraded', 'degraded'];
  if (!failing.length) {
    return undefined;
  }
  const names = failing.map(({ metadata }) => metadata.name).sort();
  const message = `Cluster operators ${names.join(', ')} are ${state}`;
  const since = scene.damage.operators && {
    lastTransitionTime: scene.damage.since,
  };
  return { ...condition('Failing', true, reason, message), ...since };
}
