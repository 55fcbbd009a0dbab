import { ago } from '../times';
import { pods } from '../pods';
import { on, PLANE } from '../Story';

const { crashing, unplaced } = pods;
const NO_CNI = 'Ready=False/KubeletNotReady: NetworkPluginNotReady';

export const installing = [
  [
    'a load balancer is two minutes old',
    'progressing',
    () =>
      on()
        .at(2)
        .installing('InfrastructureReady')
        .onHub('v1', 'Service', `${PLANE}/kube-apiserver`, {
          spec: { type: 'LoadBalancer' },
        }),
  ],
  [
    "etcd's claim waits for its pod",
    'progressing',
    () =>
      on()
        .at(3)
        .installing('EtcdAvailable')
        .onHub('v1', 'PersistentVolumeClaim', `${PLANE}/data-etcd-0`, {
          status: { phase: 'Pending' },
        }),
  ],
  [
    'a slow etcd has only just come up',
    'progressing',
    () =>
      on()
        .at(25)
        .installing('KubeAPIServerAvailable')
        .plane('kube-controller-manager', crashing('connection refused'))
        .at(2)
        .says('EtcdAvailable=True'),
  ],
  [
    'the hub adds a node for the API server',
    'progressing',
    () =>
      on()
        .at(4)
        .installing('KubeAPIServerAvailable')
        .plane(
          'kube-apiserver',
          unplaced('0/3 nodes are available: 3 Insufficient cpu.'),
        ),
  ],
  [
    "AWS has yet to see the cluster's keys",
    'progressing',
    () =>
      on('AWS')
        .at(5)
        .installing()
        .says(
          'ValidAWSIdentityProvider=False/InvalidIdentityProvider: WebIdentityErr',
        ),
  ],
  [
    'the first workers boot',
    'progressing',
    () => on().at(16).installing().at(8).addMachine(),
  ],
  [
    'hosts are being installed',
    'progressing',
    () => on('Agent').at(28).installing().addMachine('InstallationInProgress'),
  ],
  [
    'new nodes wait for their network',
    'progressing',
    () =>
      on()
        .at(20)
        .installing()
        .at(6)
        .joined()
        .node('a', {}, NO_CNI)
        .node('b', {}, NO_CNI),
  ],
  [
    'operators settle behind a proxy',
    'progressing',
    () =>
      on()
        .proxy()
        .at(30)
        .installing()
        .at(12)
        .joined()
        .canary('context deadline exceeded')
        .degraded(
          'monitoring',
          'failed calling webhook "prometheusrules.openshift.io": no endpoints available',
        ),
  ],
  [
    'a pool waits for the version',
    'progressing',
    () =>
      on()
        .at(1)
        .installing('InfrastructureReady')
        .pool(
          'SupportedVersionSkew=False/ValidationFailed: HostedCluster version is not available yet',
        ),
  ],
  [
    'the pool of a new cluster is yet to be scaled',
    'progressing',
    () =>
      on('Agent')
        .at(8)
        .installing()
        .editPool({ spec: { replicas: 0 } }),
  ],
  [
    'our own creation has it paused',
    'progressing',
    () =>
      on()
        .at(1)
        .installing('InfrastructureReady')
        .edit({ spec: { pausedUntil: 'true' } })
        .annotate('hosted-clusters/creating', 'true')
        .says('ReconciliationActive=False/ReconciliationPaused'),
  ],
  [
    'its bootstrap waited through a long install',
    'progressing',
    () =>
      on()
        .annotate('hosted-clusters/bootstrap', {
          state: 'pending',
          since: ago(40),
        })
        .edit({
          status: {
            version: {
              history: [{ state: 'Completed', completionTime: ago(2) }],
            },
          },
        }),
  ],
  [
    'the guest alone was saved, early in an install',
    'progressing',
    () => on().at(9).installing().guestOnly(),
  ],
];
