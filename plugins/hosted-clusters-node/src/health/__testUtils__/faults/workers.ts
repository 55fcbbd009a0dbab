import { pods } from '../pods';
import { on, PLANE } from '../Story';
import { request, BOOTSTRAPPER, WEBHOOK_DOWN } from './situations';

const { unplaced } = pods;
const agent = (story, patch, ...conditions) =>
  story
    .edit({ spec: { platform: { agent: { agentNamespace: 'hosts' } } } })
    .onHub(
      'agent-install.openshift.io/v1beta1',
      'Agent',
      'hosts/rack-1',
      { ...patch, spec: { approved: true, ...patch.spec } },
      ...conditions,
    );
const SILENT =
  'Ready=Unknown/NodeStatusUnknown: Kubelet stopped posting node status.';

export const workers = {
  'not-enough-workers': [
    [
      'every worker is tainted for other work',
      'tainted',
      () =>
        on().inside(
          'openshift-ingress/router-default',
          unplaced(
            '0/2 nodes are available: 2 node(s) had untolerated taint {team: ml}.',
          ),
        ),
    ],
    ['no pool was made', 'dns', () => on().installing().drop('NodePool')],
    [
      'the pool was scaled to zero by hand',
      'oak-pool',
      () =>
        on()
          .withoutWorkers()
          .editPool({ spec: { replicas: 0 } }),
    ],
    [
      'an install waits and reports no error',
      'spec.replicas: 0',
      () =>
        on()
          .installing()
          .editPool({ spec: { replicas: 0 } })
          .says('ClusterVersionSucceeding=True')
          .at(40)
          .says('ClusterVersionProgressing=True')
          .hubOnly(),
    ],
    [
      'one worker cannot hold two routers',
      'anti-affinity',
      () =>
        on()
          .drop('Node', 'Machine')
          .at(600)
          .worker('a')
          .at(60)
          .editPool({ spec: { replicas: 1 }, status: { replicas: 1 } })
          .degraded('ingress', '1/2 of replicas are available')
          .inside(
            'openshift-ingress/router-default',
            unplaced(
              "0/1 nodes are available: 1 node(s) didn't match pod anti-affinity rules.",
            ),
          ),
    ],
    [
      'the workers are too small',
      'Insufficient memory',
      () =>
        on()
          .degraded('monitoring', 'waiting for Prometheus')
          .inside(
            'openshift-monitoring/prometheus',
            unplaced('0/2 nodes are available: 2 Insufficient memory.'),
          ),
    ],
  ],
  'agents-unavailable': [
    [
      'only the machine of the provider was saved',
      'NoSuitableAgents',
      () =>
        on('Agent')
          .onHub(
            'capi-provider.agent-install.openshift.io/v1beta1',
            'AgentMachine',
            `${PLANE}/oak-pool-c`,
            {},
            'AgentReserved=False/NoSuitableAgents',
          )
          .only('AgentMachine'),
    ],
    [
      'the pool only says that it is not ready, and the one host is away',
      'AgentIsDisconnected',
      () =>
        agent(
          on('Agent')
            .installing()
            .editPool({ status: { conditions: null } })
            .pool('Ready=False/WaitingForAvailableMachines'),
          {},
          'Connected=False/AgentIsDisconnected: silent',
        ),
    ],
    [
      'the selector matches nothing',
      'rack',
      () =>
        agent(
          on('Agent')
            .addMachine('NoSuitableAgents')
            .editPool({
              spec: {
                platform: {
                  agent: { agentLabelSelector: { matchLabels: { rack: '9' } } },
                },
              },
            }),
          {},
        ),
    ],
    [
      'every host is taken',
      'other',
      () =>
        agent(on('Agent').installing().addMachine('WaitingForInfrastructure'), {
          spec: {
            clusterDeploymentName: {
              name: 'other',
              namespace: 'clusters-other',
            },
          },
        }),
    ],
    [
      'the hosts fail validation',
      'NTP',
      () =>
        agent(
          on('Agent').installing().addMachine('NoSuitableAgents'),
          {},
          "Validated=False/ValidationsFailing: Host couldn't synchronize with any NTP server",
        ),
    ],
  ],
  'ignition-unreachable': [
    [
      'only the pool was saved',
      'ReachedIgnitionEndpoint',
      () => on().installing().only('NodePool'),
    ],
    [
      'a security group is in the way',
      'ReachedIgnitionEndpoint',
      () => on('AWS').installing().addMachine(),
    ],
    [
      'the Machines were not saved',
      'ReachedIgnitionEndpoint',
      () => on('Azure').installing().addMachine().drop('Machine'),
    ],
    [
      'there is a proxy, but the endpoint is exempt',
      'ignition.apps',
      () => on().proxy('.hub.example.com').installing().addMachine(),
    ],
    [
      'a host cannot download its config',
      'downloadable',
      () =>
        agent(
          on('Agent').installing().addMachine('AgentNotReady'),
          {
            spec: { clusterDeploymentName: { name: 'oak', namespace: PLANE } },
          },
          'Validated=False/ValidationsFailing: Ignition is not downloadable. Please ensure host connectivity',
        ).editPool({ spec: { replicas: 1 } }),
    ],
    ['only later workers fail', 'oak-pool-new', () => on().addMachine()],
  ],
  'csr-pending': [
    [
      'a serving certificate is not approved',
      'csr-7x2',
      () =>
        request(on(), 'system:node:oak-pool-a', 'kubelet-serving').says(
          'DataPlaneConnectionAvailable=False/LogsAccessFailed: failed to read konnectivity-agent logs from data plane',
        ),
    ],
    [
      'certificates lapsed while the workers were off',
      'csr-7x2',
      () =>
        request(
          on().node('a', {}, SILENT).node('b', {}, SILENT),
          BOOTSTRAPPER,
          'kube-apiserver-client-kubelet',
        ),
    ],
    [
      'a scale-up waits',
      'csr-7x2',
      () =>
        request(
          on().addMachine(),
          BOOTSTRAPPER,
          'kube-apiserver-client-kubelet',
        ),
    ],
  ],
  'node-unhealthy': [
    [
      'a disk is full',
      'DiskPressure',
      () =>
        on()
          .node('a', {}, 'DiskPressure=True/KubeletHasDiskPressure')
          .inside(
            'openshift-monitoring/prometheus',
            unplaced(
              '0/2 nodes are available: 1 Insufficient memory, 1 node(s) had untolerated taint {node.kubernetes.io/disk-pressure: }.',
            ),
          ),
    ],
    [
      'the runtime hangs',
      'PLEG',
      () =>
        on()
          .node('a', {}, 'Ready=False/KubeletNotReady: PLEG is not healthy')
          .guestOnly(),
    ],
    [
      'every worker is gone, and the tunnel with them',
      'oak-pool-b',
      () =>
        on()
          .node('a', {}, SILENT)
          .node('b', {}, SILENT)
          .says('DataPlaneConnectionAvailable=False/LogsAccessFailed')
          .canary('EOF')
          .degraded('monitoring', WEBHOOK_DOWN),
    ],
    [
      'only the pool was saved',
      'NodeConditionsFailed',
      () =>
        on()
          .drop('Machine')
          .hubOnly()
          .editPool({ status: { replicas: 1 } })
          .pool(
            'AllNodesHealthy=False/NodeConditionsFailed: Machine oak-pool-a: NodeConditionsFailed',
            'Ready=False',
          ),
    ],
    [
      'an instance was terminated',
      'InstanceTerminated',
      () =>
        on('AWS')
          .machine(
            'a',
            { status: { phase: 'Failed' } },
            'InfrastructureReady=False/InstanceTerminated',
          )
          .pool('AllMachinesReady=False/InstanceTerminated')
          .node('a', {}, SILENT),
    ],
  ],
};
