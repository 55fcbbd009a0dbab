import { condition } from '../../kube/conditions';
import type { Condition } from '../../kube/KubeObject';
import type { NodePool } from '../objects';
import { readRelease } from '../Release';
import { isServing, lastCompleted, type Rollout } from '../Rollout';

/** A NodePool's checks in the operator's order, up to the first that fails. */
export function poolChecks(
  { spec = {} }: NodePool,
  rollout: Rollout | undefined,
  isPaused: boolean,
): Condition[] {
  const image = spec.release?.image;
  const release = readRelease(image);
  const controlPlane = lastCompleted(rollout) ?? rollout?.history[0];
  const invalidRelease = (message: string): Condition[] => [
    condition(
      'ValidReleaseImage',
      false,
      'ValidationFailed',
      `Failed to get release image: ${message}`,
    ),
  ];
  if (!release) {
    return invalidRelease(`${image}: manifest unknown`);
  }
  if (controlPlane && release.minor > controlPlane.minor) {
    return invalidRelease(
      `the latest version supported is: "${controlPlane.version}". Attempting to use: "${release.version}"`,
    );
  }

  const passed = [
    condition('UpdateManagementEnabled', true),
    condition(
      'ValidReleaseImage',
      true,
      undefined,
      `Using release image: ${image}`,
    ),
  ];
  if (!controlPlane || !isServing(rollout)) {
    return [
      ...passed,
      condition(
        'IgnitionEndpointAvailable',
        false,
        'IgnitionEndpointMissing',
        'Ignition endpoint not available, waiting',
      ),
    ];
  }
  const { arch = 'amd64' } = spec;
  if (!['Multi', arch.toUpperCase()].includes(controlPlane.arch)) {
    return [
      ...passed,
      condition(
        'ValidArchPlatform',
        false,
        'InvalidArchPlatform',
        `NodePool CPU arch, ${arch}, is not supported by the HostedCluster payload type, ${controlPlane.arch}`,
      ),
    ];
  }
  return [
    ...passed,
    condition('ValidArchPlatform', true),
    reconciliationActive(isPaused && spec.pausedUntil),
  ];
}

export function reconciliationActive(pausedUntil?: string | false): Condition {
  const until = pausedUntil === 'true' ? 'field removed' : pausedUntil;
  return condition(
    'ReconciliationActive',
    !pausedUntil,
    pausedUntil ? 'ReconciliationPaused' : 'AsExpected',
    pausedUntil
      ? `Reconciliation paused until: ${until}`
      : 'Reconciliation active on resource',
  );
}
