import { ago, condition } from '../times';
import { pods } from '../pods';
import { on, PAYLOAD, PLANE } from '../Story';

const { crashing, unplaced, unpulled, well } = pods;
const request = (story, name, username, ...conditions) =>
  story.inGuest(
    'certificates.k8s.io/v1',
    'CertificateSigningRequest',
    name,
    { spec: { username, signerName: 'kubernetes.io/kubelet-serving' } },
    ...conditions,
  );

export const harmless = [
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
];
