import { condition, override } from '../../kube/conditions';
import type { Condition } from '../../kube/KubeObject';
import { hasReached, isServing, type Step } from '../Rollout';
import type { Scene } from './Scene';

/** Each condition with the step that makes it true, and its reason and message until then. */
const MILESTONES: [Step, string, string, string][] = [
  [
    'infrastructure',
    'InfrastructureReady',
    'WaitingOnInfrastructureReady',
    'Cluster infrastructure is still provisioning',
  ],
  [
    'etcd',
    'EtcdAvailable',
    'EtcdWaitingForQuorum',
    'Waiting for etcd to reach quorum',
  ],
  [
    'apiServer',
    'KubeAPIServerAvailable',
    'WaitingForAvailable',
    'Waiting for Kube APIServer deployment to become available',
  ],
];

/** The control-plane operator dies on a Managed etcd without its block, and reports nothing. */
export function lacksEtcdBlock({ spec }: Scene['cluster']): boolean {
  return spec?.etcd?.managementType === 'Managed' && !spec.etcd.managed;
}

export function notReported(type: string, message: string): Condition {
  return condition(type, 'Unknown', 'StatusUnknown', message);
}

/** The conditions that a HostedControlPlane reports, and its HostedCluster repeats. */
export function controlPlaneConditions(scene: Scene): Condition[] {
  const { rollout, hasWorkers, damage } = scene;
  if (!rollout) {
    return [
      ...[...MILESTONES.map(([, type]) => type), 'Degraded'].map(type =>
        notReported(type, 'The hosted control plane is not found'),
      ),
      condition(
        'Available',
        false,
        'WaitingForAvailable',
        'Waiting for hosted control plane to be healthy',
      ),
    ];
  }

  const milestones = MILESTONES.map(([step, type, reason, message]) =>
    hasReached(rollout, step)
      ? condition(type, true, step === 'etcd' ? 'QuorumAvailable' : undefined)
      : condition(type, false, reason, message),
  );
  const {
    reason = 'ComponentsNotAvailable',
    message = 'Waiting for components to be available',
  } = milestones.find(({ status }) => status === 'False') ?? {};
  return override(
    [
      condition('ValidHostedControlPlaneConfiguration', true),
      condition('ValidReleaseInfo', true),
      notReported('ExternalDNSReachable', 'External DNS is not configured'),
      ...milestones,
      isServing(rollout)
        ? condition(
            'Available',
            true,
            undefined,
            'The hosted control plane is available',
          )
        : condition('Available', false, reason, message),
      rollout.step === 'etcd'
        ? condition(
            'Degraded',
            true,
            'UnavailableReplicas',
            'kube-apiserver deployment has 1 unavailable replicas',
          )
        : condition(
            'Degraded',
            false,
            undefined,
            'The hosted cluster is not degraded',
          ),
      hasWorkers
        ? condition('DataPlaneConnectionAvailable', true)
        : condition(
            'DataPlaneConnectionAvailable',
            'Unknown',
            'NoWorkerNodesAvailable',
          ),
    ],
    damage.controlPlane,
  );
}
