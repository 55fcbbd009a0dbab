import { causesOf } from '../__testUtils__/cases';
import { NOW } from '../__testUtils__/times';
import { diagnose } from '../diagnose';
import {
  GENERALITIES,
  KNOWN,
  KNOWN_FAULTS,
  PARTS,
  REASONS,
  RECOVERIES,
} from '.';

/** Each as its program prints it, wrapped in the errors of its callers. */
const EXAMPLES = {
  virtualizationDown:
    'configuration is invalid: unable to validate OpenShift Virtualization version due to connection error: the server is currently unable to handle the request',
  webhookDenies:
    'admission webhook "validation.gatekeeper.sh" denied the request: owner is required',
  webhookDown:
    'Internal error occurred: failed calling webhook "vm.example.com": x509: certificate signed by unknown authority',
  proxyRefuses:
    'Failed to pull image "quay.io/a/b": pinging container registry quay.io: proxyconnect tcp: i/o timeout',
  certificateExpired:
    'Get "https://api.example.com:6443": x509: certificate has expired or is not yet valid',
  certificateUntrusted:
    'failed to extract release metadata: Get "https://mirror.example.com/v2/": x509: certificate signed by unknown authority',
  certificateMisnamed:
    'x509: certificate is valid for kubernetes, not api.example.com',
  podRefused:
    'pods "ovnkube-node-" is forbidden: unable to validate against any security context constraint',
  rightsMissing:
    'secrets is forbidden: User \\"system:serviceaccount:hypershift:operator\\" cannot list resource \\"secrets\\"',
  apiMissing: 'no matches for kind "Route" in version "route.openshift.io/v1"',
  typeUnknown: `error: the server doesn't have a resource type "hostedclustr"`,
  apiServiceDown:
    'unable to retrieve the complete list of server APIs: metrics.k8s.io/v1beta1: the server is currently unable to handle the request',
  apiUnanswered:
    'the server is currently unable to handle the request (get routes.route.openshift.io)',
  cloudQuota:
    'failed to run instance: VcpuLimitExceeded: You have requested more vCPU capacity than your current vCPU limit of 32',
  cloudCapacity:
    'InsufficientInstanceCapacity: We currently do not have sufficient m5.large capacity',
  cloudCredentials:
    'Error syncing load balancer: WebIdentityErr: failed to retrieve credentials',
  cloudParameter:
    "InvalidAMIID.NotFound: The image id '[ami-0a1b]' does not exist",
  noAgents: 'Machine oak-1: NoSuitableAgents',
  wrongArchitecture: 'exec /usr/bin/control-plane-operator: exec format error',
  poolArchitecture:
    'NodePool CPU arch, arm64, is not supported by the HostedCluster payload type, AMD64',
  pullSecretUnusable:
    'failed to get pull secret: Secret "oak-pull-secret" not found',
  pullSecretRefused:
    'Failed to pull image "quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:0a1b": unauthorized: access to the requested resource is not authorized',
  releaseUnsupported:
    'the minimum version supported is: "4.14.0". Attempting to use: "4.12.3"',
  versionSkew:
    'NodePool version 4.21.2 cannot be higher than the HostedCluster version 4.20.8',
  upgradeBlocked:
    'Precondition "ClusterVersionUpgradeable" failed because of "AdminAckRequired"',
  releaseUnverified:
    'Retrieving payload failed: The update cannot be verified: unable to locate a valid signature',
  releaseUnreachable:
    'failed to lookup release image: failed to obtain root manifest for mirror.example.com/release:4.20.99: manifest unknown',
  pullRateLimited:
    'Failed to pull image "busybox": toomanyrequests: You have reached your pull rate limit',
  imageUntrusted:
    'Failed to pull image "example.com/a": Source image rejected: Running image is rejected by policy',
  imagePull: 'Back-off pulling image "registry.example.com/index:v4.20"',
  networksOverlap:
    'configuration is invalid: spec.networking: Invalid value: 10.0.0.0/8 and 10.132.0.0/14 overlap',
  wildcardRefused: 'RouteNotAdmitted: wildcard routes are not allowed',
  noPodAddress:
    'Failed to create pod sandbox: failed to allocate for range 0: no IP addresses available in range set',
  noSandbox:
    'Failed to create pod sandbox: error adding container to network "ovn-kubernetes": timed out waiting for OVS port binding',
  cniNotReady:
    'container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady',
  networkPluginFails:
    'DaemonSet "/openshift-ovn-kubernetes/ovnkube-node" rollout is not making progress',
  noLoadBalancer:
    'Failed to allocate IP for "clusters-oak/kube-apiserver": no available IPs',
  ignitionPayload:
    'Failed to generate payload: error getting ignition payload: exit status 1',
  ignitionUnreachable:
    'ignition[812]: GET error: Get "https://ignition.apps.example.com/ignition": dial tcp: lookup ignition.apps.example.com: no such host',
  tunnelDown:
    'Error from server: Get "https://192.0.2.7:10250/containerLogs/a/b/c": No agent available',
  appsUnresolved:
    'failed to GET route: dial tcp: lookup console-openshift-console.apps.oak.example.com on 172.31.0.10:53: no such host',
  routeCheckFails:
    'RouteHealthAvailable: failed to GET route: x509: certificate is valid for *.apps.hub.example.com, not console.apps.oak.apps.hub.example.com',
  kubeletUnreachable:
    'Error from server: error dialing backend: dial tcp 192.0.2.7:10250: i/o timeout',
  serviceNetworkDown:
    'Get "https://172.30.0.1:443/api": dial tcp 172.30.0.1:443: i/o timeout',
  etcdNoSpace: 'etcdserver: mvcc: database space exceeded',
  etcdNoQuorum: 'rpc error: code = Unavailable desc = etcdserver: no leader',
  etcdMemberBroken:
    'panic: tocommit(2041) is out of range [lastIndex(0)]. Was the raft log corrupted, truncated, or lost?',
  etcdMemberAway:
    'EtcdMembersDegraded: 2 of 3 members are available, master-1 is unhealthy',
  etcdSlow: 'Error from server: etcdserver: request timed out',
  etcdVolume:
    'Warning FailedScheduling pod/etcd-0 0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims',
  etcdAwaited: 'data-etcd-0   Pending',
  volumeNotMounted:
    'Multi-Attach error for volume "pvc-1" Volume is already exclusively attached to one node',
  volumeAwaited:
    'Unable to attach or mount volumes: unmounted volumes=[registry-storage]: timed out waiting for the condition',
  registryStorage: 'Unable to apply resources: storage backend not configured',
  claimUnbound:
    '0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims',
  drainBlocked:
    'error when evicting pods/"db-0": Cannot evict pod as it would violate the pod\'s disruption budget.',
  renderedConfigMissing:
    'Marking Degraded due to: machineconfig.machineconfiguration.openshift.io "rendered-worker-0a1b" not found',
  configDrift:
    'Marking Degraded due to: unexpected on-disk state validating against rendered-worker-0a1b',
  configNotApplied:
    'Failed to render configuration for pool worker: parsing Ignition config failed',
  poolDegraded:
    'timed out waiting for the condition during syncRequiredMachineConfigPools',
  requestsPending:
    'Error from server: error dialing backend: remote error: tls: internal error',
  nodePressure: 'The node was low on resource: ephemeral-storage.',
  nodeDown: 'Kubelet stopped posting node status.',
  noVirtualization:
    '0/3 nodes are available: 3 Insufficient devices.kubevirt.io/kvm.',
  noWorkers: 'no nodes available to schedule pods',
  noRoom: '0/3 nodes are available: 3 Insufficient memory.',
  noFittingNode:
    "0/1 nodes are available: 1 node(s) didn't match pod anti-affinity rules.",
  prunerFailed:
    'ImagePrunerDegraded: Job has reached the specified backoff limit',
  bundleNotUnpacked:
    'Bundle unpacking failed. Reason: DeadlineExceeded, and Message: Job was active longer than specified deadline',
  notResolved:
    'constraints not satisfiable: no operators found in package logging',
  jobFailed:
    'Warning BackoffLimitExceeded job/collect-profiles-1 Job has reached the specified backoff limit',
  monitoringConfig:
    'the Cluster Monitoring ConfigMap could not be parsed: error converting YAML to JSON',
  specRefused:
    'cluster does not support Routes, but service "OAuthServer" is exposed via a Route',
  objectRefused:
    'MountVolume.SetUp failed for volume "certs" : secret "serving-cert" not found',
  dnsLoops:
    '[FATAL] plugin/loop: Loop (127.0.0.1:4711 -> :53) detected for zone "."',
  dnsUpstreamSilent:
    '[ERROR] plugin/errors: 2 example.com. A: read udp 10.244.0.2:4711->192.0.2.1:53: i/o timeout',
  apiNameUnresolved:
    'Get "https://api-int.oak.example.com:6443/healthz": dial tcp: lookup api-int.oak.example.com on 192.0.2.1:53: no such host',
  kubeletRefusesHost:
    'err="failed to run Kubelet: running with swap on is not supported, please disable swap"',
  nodeUninitialized:
    '0/2 nodes are available: 2 node(s) had untolerated taint {node.cloudprovider.kubernetes.io/uninitialized: true}.',
  mirrorRefusesLogin:
    'initializing source docker://quay.io/openshift-release-dev/ocp-release@sha256:0a1b: (Mirrors also failed: [mirror.example.com/release@sha256:0a1b: unauthorized: authentication required]): connection refused',
  apiServerRefuses:
    'The connection to the server api.oak.example.com:6443 was refused - did you specify the right host or port?',
  ignitionCertificate:
    'ignition[812]: GET error: Get "https://api-int.oak.example.com:22623/config/worker": x509: certificate has expired or is not yet valid',
  kubeletUnauthorized:
    'failed to run Kubelet: cannot create certificate signing request: Unauthorized',
  upgradeGated:
    'Cluster operator storage should not be upgraded between minor versions: the driver is too old',
  machinesNotJoined: 'oak-worker-a   Provisioned   m5.xlarge   us-east-1   3h',
  diskFull:
    'Failed to pull image "example.com/a": writing blob: write /var/tmp/1: no space left on device',
  workersFull:
    'pod/prometheus-k8s-0 0/2 nodes are available: 2 Insufficient memory.',
  catalogDown: 'lastObservedState: TRANSIENT_FAILURE',
  telemetryUnavailable:
    'cannot get telemeter client secret: Secret "telemeter-client" not found',
  staticPodMissing: 'GuardControllerDegraded: Missing operand on node master-2',
  volumeFull: 'write /prometheus/wal/00000012: no space left on device',
  nameUnresolved:
    'dial tcp: lookup sso.example.com on 172.30.0.10:53: server misbehaving',
  resolverFails:
    'ssh: node-3.example.com: Temporary failure in name resolution',
  internetUnreachable:
    'Get "https://quay.io/v2/": dial tcp 192.0.2.9:443: i/o timeout',
  consoleConfig:
    'CustomRouteSyncDegraded: failed to GET custom route TLS secret: secret "console-tls" not found',
  routerCertificate:
    'RouterCertsDegraded: secret/router-certs.spec.data[apps.example.com] -n openshift-authentication: not found',
  certificateRefused:
    'Get "https://example.com": x509: unhandled critical extension',
  operatorEnds: 'unable to create etcd backup controller: no scheme',
  resolverDown:
    'Failed to pull image "example.com/a": dial tcp: lookup example.com on [::1]:53: read udp [::1]:4711->[::1]:53: read: connection refused',
  etcdEndpointDown:
    'https://192.0.2.1:2379 is unhealthy: failed to commit proposal: context deadline exceeded\nhttps://192.0.2.2:2379 is healthy',
  hostUnmanageable: 'rack-3   registering   true   registration error   40m',
  installPlanFailed: 'install-x2k4q   flux.v1.2.0   Automatic   Failed',
  noUpdatesOffered:
    'error: cannot refresh available updates:\nUnable to retrieve available updates: currently reconciling cluster version 4.20.8 not found in the "stable-4.22" channel',
  imageStoreDamaged:
    'Failed to pull image "example.com/a": readlink /var/lib/containers/storage/overlay/l/AB12: invalid argument',
  ignitionRejects: 'ignition[812]: failed to fetch config: config is not valid',
  paused: 'Reconciliation paused until field removed',
  apiUnreachableFromWorkers:
    'Data plane to control plane connection is not available: last successful check was at noon',
  diskNotImported:
    'Unable to connect to http data source: expected status code 200, got 404',
  cleanupRefused:
    'DependencyViolation: resource sg-0a1b has a dependent object',
  deletionWaits:
    'Some content in the namespace has finalizers remaining: example.com/hold in 1 resource instances',
  crashes:
    'panic: runtime error: invalid memory address or nil pointer dereference',
};

const pasted = text =>
  diagnose({ management: [], pasted: true, logs: [{ text }] }, NOW);

it.each(Object.entries(EXAMPLES))('reads a message as %s', (name, text) => {
  const { cause, summary } = KNOWN[name];

  expect(pasted(`It broke today:\n${text}\nAny idea?`).findings).toMatchObject([
    { cause, summary, confidence: 'likely', evidence: [{ fromLog: true }] },
  ]);
});

it.each([
  ['cloudQuota', 'Resource quota of cores exceeded. Maximum allowed: 8'],
  ['cloudQuota', 'E: Insufficient AWS quotas'],
  [
    'routeCheckFails',
    'The connection to the server oauth-openshift.apps.example.com was refused',
  ],
  ['prunerFailed', 'image-pruner-29000000   0/1   3d   3d'],
  ['jobFailed', 'collect-profiles-29000000   Failed   0/1   9m   9m'],
  ['jobFailed', 'hypershift-install-job-x2k4q   Running   0/1   5h   5h'],
  ['bundleNotUnpacked', `${'0a1'.repeat(21)}   0/1   140m   140m`],
  ['notResolved', 'my subscription shows InstallPlanFailed'],
  ['imagePull', 'all pods are in ImagePullBackOff or ErrImagePull'],
  ['hostUnmanageable', 'Image provisioning failed (url: a.qcow2): no disk'],
  [
    'cloudCredentials',
    'The cluster service principal (Application ID: 0a) does not have required permissions on vnet',
  ],
  ['upgradeBlocked', 'error: No available updates, specify --to-image'],
  ['tunnelDown', 'DataPlaneConnectionAvailable=False: LogsAccessFailed'],
  ['cloudCredentials', "E: The sts_user_role is not linked to account '0a'"],
  [
    'machinesNotJoined',
    'Machine oak-1: Node failed to report startup in 20m0s',
  ],
  ['nodeDown', 'Machine oak-1: InstanceTerminated'],
  ['noFittingNode', 'No nodes are available that match all of the predicates'],
  [
    'cloudCapacity',
    'The host does not have sufficient memory resources to satisfy the reservation',
  ],
  ['cloudCredentials', 'failed to make a client: no clouds.yaml file found'],
  ['cloudCredentials', 'Error: cloud lab does not exist in clouds.yaml'],
  ['cloudCredentials', 'failed to get shared config profile, lab'],
  ['cloudCredentials', 'Code: InvalidServicePrincipalPermissions'],
  ['cloudCredentials', 'RequestExpired: Request has expired.'],
  ['cloudParameter', 'Code: InvalidLinkedVNet'],
  ['cloudParameter', 'oak-worker-a-x2k4q   Failed        3h'],
  [
    'cloudParameter',
    'failed to create infra: hosted zone example.com not found',
  ],
  ['noAgents', 'ERROR Validation failure found for rack-3'],
  ['noAgents', 'Host has stopped communicating with the installation service'],
  ['hostUnmanageable', 'Failed to get power state for node 0a1b'],
  ['resolverDown', 'lookup example.com on 127.0.0.53:53: server misbehaving'],
  [
    'resolverDown',
    'GET error: Get "https://api-int.example.com:22623/config/worker": dial tcp: lookup api-int.example.com on 192.0.2.1:53: read udp 192.0.2.7:4711->192.0.2.1:53: i/o timeout',
  ],
  [
    'serviceNetworkDown',
    'lookup example.com on 172.30.0.10:53: read udp 10.128.0.7:4711->172.30.0.10:53: i/o timeout',
  ],
  ['resolverFails', "** server can't find api.oak.example.com: NXDOMAIN"],
  [
    'etcdEndpointDown',
    '| https://192.0.2.1:2379 |  true | 9ms | |\n| https://192.0.2.2:2379 | false | 5.0s | context deadline exceeded |',
  ],
  [
    'etcdSlow',
    'https://192.0.2.1:2379 is unhealthy: failed to connect\nhttps://192.0.2.2:2379 is unhealthy: failed to connect',
  ],
  ['etcdSlow', '{"msg":"apply request took too long","took":"3.2s"}'],
  [
    'etcdMemberAway',
    'EtcdCertSignerControllerDegraded: etcd cluster has quorum of 2 which is not fault tolerant',
  ],
  [
    'drainBlocked',
    'error when evicting pods/"virt-launcher-oak": admission webhook "virt-launcher-eviction-interceptor.kubevirt.io" denied the request',
  ],
  ['deletionWaits', 'Status:  Terminating (lasts 2d)'],
  ['deletionWaits', 'multiclusterhub   Uninstalling   40d'],
  [
    'releaseUnreachable',
    'systemd[1]: release-image.service: Failed with result',
  ],
  ['releaseUnsupported', 'E: Expected a valid OpenShift version: 4.9.1'],
  ['upgradeBlocked', 'error: the cluster is already upgrading:'],
  [
    'poolArchitecture',
    'The NodePool "arm" is invalid: Setting Arch to arm64 is only supported for AWS',
  ],
  [
    'networksOverlap',
    "InvalidSubnet.Conflict: The CIDR '10.0.4.0/24' conflicts with another subnet",
  ],
  ['internetUnreachable', 'Unable to verify egress to: example.com:443'],
  ['diskNotImported', 'oak-x2k4q   50m   Provisioning   False'],
  ['diskNotImported', 'oak-rhcos   ImportInProgress   N/A   12   50m'],
  ['noVirtualization', 'qemu-kvm: Could not access KVM kernel module'],
  ['apiServerRefuses', 'backend okd-api has no server available!'],
  ['routeCheckFails', 'backend oak-ingress-https has no server available!'],
  ['machinesNotJoined', 'Failed to wait for 2 nodes to become ready in 30m0s'],
  [
    'endpointsAwaited',
    'got Available=False: WaitingOnInfrastructureReady(not yet)',
  ],
  ['jobFailed', 'hypershift-install-job-x2k4q-9zzq2   0/1   Error   0   1h'],
  [
    'ignitionUnreachable',
    'GET error: Get "https://api-int.example.com:22623/config/worker": dial tcp: lookup api-int.example.com on [::1]:53: read udp [::1]:4711\nGET error: Get "https://api-int.example.com:22623/config/worker": dial tcp 192.0.2.1:22623: connect: connection refused',
  ],
])('also reads as %s: %j', (name, text) => {
  const { cause, summary, remedy } = KNOWN[name];

  expect(pasted(text).findings).toMatchObject([{ cause, summary, remedy }]);
});

it.each([
  [
    'Still waiting for the Kubernetes API: x509: certificate has expired',
    'INFO API v1.31.6 up',
  ],
  [
    'bootkube.sh[9]: no matches for kind "MachineConfig"',
    'bootkube.sh[9]: bootkube.service complete',
  ],
  [
    'release-image.service: Failed with result',
    'Finished Download the OpenShift Release Image.',
  ],
  [
    'Host a validation: Host clock is not synchronized',
    'Cluster is ready for install',
  ],
  [
    'error: You must be logged in to the server (Unauthorized)',
    'Login successful.',
  ],
  ['ignition[812]: GET error: EOF', 'ignition[812]: GET result: OK'],
  [
    'PLEG is not healthy: pleg has yet to be successful',
    'node="a" event="NodeReady"',
  ],
])(
  'lets %j be settled by a later %j, and not by an earlier one',
  (error, progress) => {
    expect(causesOf(pasted(`${error}\n${progress}`))).toEqual([]);
    expect(causesOf(pasted(`${progress}\n${error}`))).toHaveLength(1);
  },
);

it('has an example of each fault that has a message', () => {
  expect(
    Object.keys(KNOWN).filter(
      name => Object.keys(KNOWN[name].messages).length && !EXAMPLES[name],
    ),
  ).toEqual([]);
});

it.each([
  'We pull through the proxy, and the two ranges do not overlap. Is the version skew a problem?',
  'I drained the node, deleted the disruption budget and raised the quota limit.',
  'The certificate has expired, I think, or konnectivity-agent is down.',
  '2026/03/01 11:00:00 http: TLS handshake error from 192.0.2.7:4711: remote error: tls: bad certificate',
  '{"level":"info","msg":"Applied Kube resource","kind":"HostedCluster","name":"oak"}',
  'Waiting for Kube APIServer deployment to become available',
  'csr-4m64n 62m system:node:master-1 Approved,Issued',
  'EtcdMembersAvailable: 3 members are available',
  'ignition[812]: GET result: OK',
  'ignition[812]: GET https://api-int.example.com:22623/config/worker: attempt #1',
  'NAMESPACE   NAME      ResolutionFailed   MSG',
  'The connection to the server localhost:8080 was refused',
  'NamespaceDeletionDiscoveryFailure   False   ResourcesDiscovered',
  '- type: CredentialsProvisionFailure',
  '"type": "ValidatingAdmissionWebhookConfigurationError",',
  'RouteHealthDegraded=False RouteHealthAvailable=True',
  'ResolutionFailed   False',
  'collect-profiles-29000000   Running   0/1   3s   3s',
  'image-pruner-29000000   Complete   1/1   9s   3d',
  'oak-x2k4q   4m   Provisioning   False',
  'A Subscription can have the conditions InstallPlanPending, InstallPlanFailed and ResolutionFailed.',
  'Pods may show states such as `ImagePullBackOff` or `ErrImagePull`.',
  'ImagePullBackOff means that the kubelet waits before it tries again.',
  'Its condition types are these:\nInstallPlanPending\nInstallPlanFailed',
  'backend billing-api has no server available!',
  'Unable to process data: row 7 is short',
  'Validation failure found for order 7',
  'The editor role is not linked to a team.',
  'KubeletHasNoDiskPressure kubelet has no disk pressure',
  '| 0a1b2c3d | started | master-0 | https://192.0.2.1:2380 | https://192.0.2.1:2379 | false |',
  '{"msg":"apply request took too long","took":"120.5ms"}',
  'install-x2k4q   flux.v1.2.0   Automatic   Complete',
  'ValidAWSKMSConfig=Unknown: StatusUnknown(AWS KMS is not configured)',
  'currently reconciling cluster version 4.20.8 not found in the "stable-4.22" channel',
  'Cluster operator machine-config should not be upgraded between minor versions: One or more machine config pools are updating',
])('finds nothing in %j', text => {
  expect(causesOf(pasted(text))).toEqual([]);
});

it('repeats nothing without a bound, so that no text makes a pattern slow', () => {
  const patterns = KNOWN_FAULTS.flatMap(
    ({ messages, inStatus, unless, beside }) => [
      ...Object.values(messages).flat(),
      ...[inStatus, unless, beside].filter(Boolean),
    ],
  );

  const topics = [...REASONS, ...PARTS, ...GENERALITIES];

  expect(
    [
      ...patterns,
      ...RECOVERIES.flat(),
      ...topics.flatMap(([, ...words]) => words),
    ].filter(({ source }) => /(\.|\\S|\])[*+]/.test(source)),
  ).toEqual([]);
});
