import { pods } from '../pods';
import { image, on } from '../Story';

const { crashing, unready } = pods;
const asleep = () =>
  on()
    .at(600)
    .withoutWorkers()
    .editPool({ spec: { replicas: 0 } })
    .pool(
      'AllMachinesReady=False/AsExpected',
      'AllNodesHealthy=False/AsExpected',
    );

export const changing = [
  [
    'the control plane rolls in an upgrade',
    'progressing',
    () =>
      on()
        .at(25)
        .upgrading()
        .says('Degraded=True/UnavailableReplicas')
        .operator('network', 'Progressing=True/Deploying')
        .at(3)
        .plane('kube-apiserver', unready()),
  ],
  [
    'cluster and pool were upgraded at once',
    'progressing',
    () =>
      on()
        .at(15)
        .upgrading()
        .editPool({ spec: { release: { image: image('4.21.2') } } })
        .pool(
          'ValidReleaseImage=False/ValidationFailed: the latest version supported is: "4.20.8". Attempting to use: "4.21.2"',
          'SupportedVersionSkew=False/UnsupportedSkew: NodePool version 4.21.2 cannot be higher than the HostedCluster version 4.20.8',
        ),
  ],
  [
    'a large pool is replaced one by one',
    'progressing',
    () =>
      on()
        .at(100)
        .pool(
          'UpdatingConfig=True',
          'AllMachinesReady=False/VMNotReady',
          'AllNodesHealthy=False/WaitingForNodeRef',
        )
        .operator('dns', 'Progressing=True')
        .at(4)
        .machine(
          'new',
          { status: { phase: 'Provisioning' } },
          'InfrastructureReady=False/VMNotReady',
        ),
  ],
  [
    'a host reboots into a new release',
    'progressing',
    () =>
      on('Agent')
        .at(40)
        .pool('UpdatingVersion=True')
        .at(12)
        .node(
          'a',
          { spec: { unschedulable: true } },
          'Ready=Unknown/NodeStatusUnknown',
        )
        .pool('AllNodesHealthy=False/NodeConditionsFailed'),
  ],
  [
    'a drain has just begun',
    'progressing',
    () =>
      on()
        .at(3)
        .removeMachine('DrainingSucceeded=False/Draining: cannot evict pod'),
  ],
  [
    'a drain will time out by itself',
    'progressing',
    () =>
      on()
        .editPool({ spec: { nodeDrainTimeout: '1h30m' } })
        .removeMachine('DrainingSucceeded=False/Draining: cannot evict pod'),
  ],
  [
    'the cloud was short of capacity a minute ago',
    'progressing',
    () =>
      on('AWS')
        .at(1)
        .addMachine('InstanceProvisionFailed: InsufficientInstanceCapacity'),
  ],
  [
    'it sleeps',
    'healthy',
    () => asleep().annotate('hosted-clusters/sleeping', 'true'),
  ],
  [
    'it has just been woken',
    'progressing',
    () => asleep().editPool({ spec: { replicas: 2 } }),
  ],
  [
    'its machines are being made after a long sleep',
    'progressing',
    () =>
      asleep()
        .pool('AllMachinesReady=False/NotFound')
        .editPool({ spec: { replicas: 2 } })
        .at(1)
        .pool('Ready=False'),
  ],
  [
    'its operators recover after a long sleep',
    'progressing',
    () =>
      asleep()
        .editPool({ spec: { replicas: 2 } })
        .at(2)
        .joined(),
  ],
  [
    'a teardown is ten minutes old',
    'progressing',
    () =>
      on('AWS')
        .at(10)
        .deleting()
        .says(
          'ValidAWSIdentityProvider=False/InvalidIdentityProvider',
          'Available=False',
          'CloudResourcesDestroyed=False/RemainingCloudResources',
        ),
  ],
  [
    'a broken cluster has just been deleted',
    'progressing',
    () =>
      on()
        .halted('ValidConfiguration=False/InvalidConfiguration: bad')
        .plane('control-plane-operator', crashing('panic: nil'))
        .at(1)
        .deleting(),
  ],
  [
    'a deleted cluster is kept for its grace period',
    'progressing',
    () =>
      on()
        .deleting()
        .annotate('hypershift.openshift.io/destroy-grace-period', '2h')
        .says('HostedClusterDestroyed=True/WaitingForGracePeriod'),
  ],
  [
    'HyperShift has given up on cloud resources, and goes on',
    'progressing',
    () =>
      on('AWS')
        .at(11)
        .deleting()
        .says('CloudResourcesDestroyed=False/CloudResourcesDeletionTimedOut'),
  ],
];
