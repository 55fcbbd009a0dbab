import { ago, condition, image, PAYLOAD, PLANE, pods, Story } from './Story';

const on = platform => new Story(platform);
const { crashing, unplaced, unpulled, unready, well } = pods;
const NO_CNI = 'Ready=False/KubeletNotReady: NetworkPluginNotReady';
const asleep = () =>
  on()
    .at(600)
    .withoutWorkers()
    .editPool({ spec: { replicas: 0 } })
    .pool(
      'AllMachinesReady=False/AsExpected',
      'AllNodesHealthy=False/AsExpected',
    );
const request = (story, name, username, ...conditions) =>
  story.inGuest(
    'certificates.k8s.io/v1',
    'CertificateSigningRequest',
    name,
    { spec: { username, signerName: 'kubernetes.io/kubelet-serving' } },
    ...conditions,
  );

/** Clusters that show a fault's signs and have none, each with the status that it should get. */
export const LOOK_ALIKES = [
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
  [
    'a backup has just paused it',
    'healthy',
    () =>
      on()
        .at(2)
        .edit({ spec: { pausedUntil: 'true' } })
        .halted('ReconciliationActive=False/ReconciliationPaused: paused'),
  ],
  [
    'its pause has ended',
    'healthy',
    () => on().edit({ spec: { pausedUntil: ago(5) } }),
  ],
  ['a proxy works', 'healthy', () => on().proxy()],
  [
    "its networks are the hub's, and all is well",
    'healthy',
    () =>
      on('AWS').onHub('config.openshift.io/v1', 'Network', 'cluster', {
        spec: { serviceNetwork: ['172.31.0.0/16'] },
      }),
  ],
  [
    'it is not upgradeable, and nobody asks',
    'healthy',
    () => on().says('ClusterVersionUpgradeable=False/AdminAckRequired'),
  ],
  [
    'it takes a patch release while not upgradeable',
    'progressing',
    () =>
      on()
        .says('ClusterVersionUpgradeable=False/AdminAckRequired')
        .edit({ spec: { release: { image: image('4.20.9') } } }),
  ],
  [
    'advisory and unheard-of conditions are False',
    'healthy',
    () =>
      on()
        .says(
          'KubeVirtNodesLiveMigratable=False',
          'ValidKubeVirtInfraNetworkMTU=False',
          'AutoNodeEnabled=False',
          'ValidFutureThing=False/Failed: x509: certificate has expired',
          'ValidAWSKMSConfig=Unknown/StatusUnknown',
        )
        .pool('AutoscalingEnabled=False/AsExpected', 'FutureDegraded=True'),
  ],
  [
    'a pool is two minors behind',
    'healthy',
    () =>
      on().editPool({
        spec: { release: { image: image('4.18.3') } },
        status: { version: '4.18.3' },
      }),
  ],
  [
    'a second pool is empty',
    'healthy',
    () =>
      on().onHub(
        'hypershift.openshift.io/v1beta1',
        'NodePool',
        'clusters/spare',
        { spec: { clusterName: 'oak', replicas: 0 } },
        'AllMachinesReady=False/AsExpected',
        'ReachedIgnitionEndpoint=False/ignitionNotReached',
      ),
  ],
  [
    'the pool of a platform without machines has nodes',
    'healthy',
    () =>
      on('None')
        .drop('Machine')
        .editPool({ status: { replicas: 0 } })
        .pool(
          'AllMachinesReady=False/NotFound',
          'AllNodesHealthy=False/NotFound',
          'Ready=False',
        ),
  ],
  [
    'an Arm pool has a multi-arch release',
    'healthy',
    () =>
      on('AWS').editPool({
        spec: {
          arch: 'arm64',
          platform: { aws: { instanceType: 'm7g.large' } },
        },
      }),
  ],
  [
    'a pod was out of memory last week',
    'healthy',
    () =>
      on().plane('kube-apiserver', {
        ...well(),
        container: {
          ready: true,
          restartCount: 7,
          lastState: {
            terminated: {
              reason: 'OOMKilled',
              exitCode: 137,
              finishedAt: ago(9000),
            },
          },
        },
      }),
  ],
  [
    'a pod has just restarted twice',
    'progressing',
    () =>
      on()
        .at(1)
        .plane(
          'catalog-operator',
          crashing('leader election lost', 'Error', 2),
        ),
  ],
  [
    'a pull has failed for a minute',
    'progressing',
    () =>
      on()
        .at(1)
        .plane(
          'redhat-operators-catalog',
          unpulled(PAYLOAD, '502 Bad Gateway'),
        ),
  ],
  [
    'an evicted pod was left behind',
    'healthy',
    () =>
      on()
        .plane('etcd-0', well())
        .onHub('v1', 'Pod', `${PLANE}/oauth-old`, {
          status: {
            phase: 'Failed',
            reason: 'Evicted',
            message: 'The node was low on resource: memory.',
          },
        }),
  ],
  [
    'old warnings are still listed',
    'healthy',
    () =>
      on()
        .plane('etcd-0', well())
        .event(
          'management',
          'Pod',
          `${PLANE}/etcd-0`,
          'FailedScheduling: 3 Insufficient memory',
        )
        .at(200)
        .event(
          'management',
          'AWSMachine',
          `${PLANE}/gone`,
          'FailedCreate: VcpuLimitExceeded',
          120,
        ),
  ],
  [
    "users' workloads fail",
    'healthy',
    () =>
      on()
        .inside('shop/web', crashing('x509: certificate has expired'))
        .inside('shop/batch', unplaced('2 Insufficient cpu'))
        .event(
          'guest',
          'ReplicaSet',
          'shop/bad-6d5f8b7c9d',
          'FailedCreate: admission webhook "policy.example.com" denied the request',
        ),
  ],
  [
    "a guest's own LoadBalancer is pending",
    'healthy',
    () =>
      on().onHub('v1', 'Service', `${PLANE}/a1b2`, {
        metadata: { labels: { 'cluster.x-k8s.io/tenant-service-name': 'web' } },
        spec: { type: 'LoadBalancer' },
      }),
  ],
  [
    'requests are left from nodes that have gone or were served',
    'healthy',
    () =>
      request(
        request(
          request(on(), 'gone', 'system:node:oak-pool-z'),
          'old',
          'system:node:oak-pool-a',
        ).at(30),
        'new',
        'system:node:oak-pool-a',
        'Approved=True',
      ),
  ],
  [
    'a request from hours ago is still listed during a scale-up',
    'progressing',
    () =>
      request(
        on().at(300),
        'old',
        'system:serviceaccount:openshift-machine-config-operator:node-bootstrapper',
      )
        .at(3)
        .addMachine(),
  ],
  [
    'a pool scales from zero by itself, and has no worker now',
    'healthy',
    () =>
      on('AWS')
        .at(600)
        .onHub(
          'hypershift.openshift.io/v1beta1',
          'NodePool',
          'clusters/burst',
          { spec: { clusterName: 'oak', autoScaling: { min: 0, max: 5 } } },
          'AllMachinesReady=False/NotFound',
          'UpdatingConfig=True/AsExpected',
        ),
  ],
  [
    "the hub cannot resolve a private cluster's name",
    'healthy',
    () =>
      on('AWS').says(
        'ExternalDNSReachable=False/ExternalDNSHostNotReachable: no such host',
      ),
  ],
  [
    'a budget allows no eviction, and nothing drains',
    'healthy',
    () =>
      on().inGuest('policy/v1', 'PodDisruptionBudget', 'shop/database', {
        status: { disruptionsAllowed: 0, expectedPods: 1 },
      }),
  ],
  [
    "one of the hub's routers refuses a Route that another admits",
    'healthy',
    () =>
      on().onHub('route.openshift.io/v1', 'Route', `${PLANE}/passthrough`, {
        spec: { wildcardPolicy: 'Subdomain' },
        status: {
          ingress: ['False', 'True'].map(status => ({
            conditions: [condition(`Admitted=${status}: wildcard`, 60)],
          })),
        },
      }),
  ],
  [
    'an API of the hub is down, and nothing needs it',
    'healthy',
    () =>
      on().onHub(
        'apiregistration.k8s.io/v1',
        'APIService',
        'v1.example.com',
        {},
        'Available=False/ServiceNotFound',
      ),
  ],
  [
    'the hub alone is looked at, by design',
    'healthy',
    () =>
      on()
        .hubOnly()
        .with({
          unseen: [
            {
              side: 'guest',
              kind: 'ClusterOperator',
              reason: 'The hub is view-only.',
            },
          ],
        }),
  ],
  [
    'the cloud lacked capacity for a while, and the pool is now full',
    'healthy',
    () =>
      on('AWS').event(
        'management',
        'AWSMachine',
        `${PLANE}/oak-pool-gone`,
        'FailedCreate: InsufficientInstanceCapacity',
        20,
      ),
  ],
  [
    'a quota refused pods for a while, and the Deployment is now complete',
    'healthy',
    () =>
      on()
        .onHub('apps/v1', 'Deployment', `${PLANE}/oauth-openshift`, {
          spec: { replicas: 2 },
          status: { readyReplicas: 2 },
        })
        .event(
          'management',
          'ReplicaSet',
          `${PLANE}/oauth-openshift-6d5f8b7c9d`,
          'FailedCreate: pods is forbidden: exceeded quota: tenant',
          20,
        ),
  ],
  [
    'a pod restarts for the sixth time in a month',
    'progressing',
    () =>
      on()
        .at(43_200)
        .plane('cluster-autoscaler', pods.well())
        .at(1)
        .plane('cluster-autoscaler', pods.betweenCrashes(6)),
  ],
  [
    'only a healthy pool and its Machines were saved',
    'unknown',
    () => on().only('NodePool', 'Machine'),
  ],
  ['the hub alone was saved', 'unknown', () => on().hubOnly()],
  [
    'the guest alone was saved, early in an install',
    'progressing',
    () => on().at(9).installing().guestOnly(),
  ],
];
