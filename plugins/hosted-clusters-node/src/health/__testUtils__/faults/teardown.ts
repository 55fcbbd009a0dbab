import { ago } from '../times';
import { on, PLANE } from '../Story';
import { engine, UNINSTALLING } from './situations';

export const teardown = {
  'deletion-stuck': [
    [
      'the workers went before the routers that the cleanup waits for',
      'ingress-controllers',
      () =>
        on('PowerVS')
          .at(120)
          .edit({ metadata: { deletionTimestamp: ago(120) } })
          .says(
            'CloudResourcesDestroyed=False/RemainingResources: Remaining resources: ingress-controllers',
          )
          .node('a', {}, 'Ready=Unknown/NodeStatusUnknown')
          .node('b', {}, 'Ready=Unknown/NodeStatusUnknown'),
    ],
    [
      'volumes remain',
      'persistent-volumes',
      () =>
        on('AWS')
          .deleting()
          .says(
            'CloudResourcesDestroyed=False/RemainingCloudResources: Remaining resources: persistent-volumes',
          ),
    ],
    [
      'a security group is in use',
      'DependencyViolation',
      () =>
        on('AWS')
          .deleting()
          .says(
            'AWSDefaultSecurityGroupDeleted=False/AWSError: DependencyViolation',
          ),
    ],
    [
      "an AgentMachine's finalizer stays",
      'agentmachine.agent-install.openshift.io/deprovision',
      () =>
        on('Agent')
          .deleting()
          .onHub(
            'capi-provider.agent-install.openshift.io/v1beta1',
            'AgentMachine',
            `${PLANE}/oak-pool-a`,
            {
              metadata: {
                deletionTimestamp: ago(59),
                finalizers: [
                  'agentmachine.agent-install.openshift.io/deprovision',
                ],
              },
            },
          ),
    ],
    [
      'the grace period cannot be parsed',
      'destroy-grace-period',
      () =>
        on()
          .deleting()
          .says(
            'ReconciliationSucceeded=False/ReconciliationError: failed to parse hypershift.openshift.io/destroy-grace-period annotation',
          ),
    ],
    [
      'a machine of a running cluster waits on a hook',
      'PreTerminateDeleteHookSucceeded',
      () =>
        on().removeMachine(
          'DrainingSucceeded=True',
          'PreTerminateDeleteHookSucceeded=False/WaitingExternalHook',
        ),
    ],
    [
      "an engine's finalizer stays",
      'finalizer.multicluster.openshift.io',
      () =>
        engine(UNINSTALLING).with({
          servedApiGroups: ['cluster.open-cluster-management.io/v1'],
        }),
    ],
  ],
  'node-drain-blocked': [
    [
      'a budget holds up an upgrade',
      'checkout',
      () =>
        on()
          .upgrading()
          .removeMachine(
            "DrainingSucceeded=False/Draining: Pod shop/checkout-0: cannot evict pod as it would violate the pod's disruption budget.",
          ),
    ],
    [
      'a budget holds up a teardown',
      'DrainingFailed',
      () =>
        on()
          .deleting()
          .machine(
            'b',
            { metadata: { deletionTimestamp: ago(60) } },
            'DrainingSucceeded=False/DrainingFailed: global timeout reached',
          ),
    ],
    [
      'an upgrade in place cannot drain',
      'failed to drain',
      () =>
        on('Agent').pool(
          'UpdatingVersion=False/InplaceUpgradeFailed: Node oak-pool-a in nodepool degraded: failed to drain node: oak-pool-a after 1 hour',
        ),
    ],
    [
      'the Machine says nothing, and a budget is spent',
      'database',
      () =>
        on()
          .removeMachine()
          .inGuest('policy/v1', 'PodDisruptionBudget', 'shop/database', {
            status: { disruptionsAllowed: 0, expectedPods: 1 },
          }),
    ],
    [
      'a sleeping cluster keeps its last worker',
      'router-default',
      () =>
        on()
          .annotate('hosted-clusters/sleeping', 'true')
          .removeMachine(
            'DrainingSucceeded=False/Draining: The disruption budget router-default needs 1 healthy pods',
          ),
    ],
  ],
};
