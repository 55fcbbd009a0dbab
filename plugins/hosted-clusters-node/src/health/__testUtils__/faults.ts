import {
  ago,
  APPS,
  condition,
  image,
  PAYLOAD,
  PLANE,
  pods,
  Story,
} from './Story';

const on = platform => new Story(platform);
const { betweenCrashes, crashing, unplaced, unpulled, unready, well } = pods;
const fresh = platform => on(platform).installing('InfrastructureReady');
const lookup = why =>
  `ValidReleaseImage=False/InvalidImage: failed to lookup release image: failed to obtain root manifest for ${image('4.20.8')}: ${why}`;
const claim = (story, storageClassName, event) =>
  story
    .onHub('v1', 'PersistentVolumeClaim', `${PLANE}/data-etcd-0`, {
      spec: { storageClassName },
      status: { phase: 'Pending' },
    })
    .event(
      'management',
      'PersistentVolumeClaim',
      `${PLANE}/data-etcd-0`,
      event,
    );
const balancer = (story, event) =>
  story
    .onHub('v1', 'Service', `${PLANE}/kube-apiserver`, {
      spec: { type: 'LoadBalancer' },
    })
    .event('management', 'Service', `${PLANE}/kube-apiserver`, event);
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
const request = (story, username, signer) =>
  story.inGuest(
    'certificates.k8s.io/v1',
    'CertificateSigningRequest',
    'csr-7x2',
    { spec: { username, signerName: `kubernetes.io/${signer}` } },
  );
const hubNetwork = (story, service) =>
  story.onHub('config.openshift.io/v1', 'Network', 'cluster', {
    spec: {
      clusterNetwork: [{ cidr: '10.128.0.0/14' }],
      serviceNetwork: [service],
    },
  });
const terminating = (story, ...conditions) =>
  story.onHub(
    'v1',
    'Namespace',
    PLANE,
    { metadata: { deletionTimestamp: ago(50) } },
    ...conditions,
  );
const engine = (patch, ...conditions) =>
  on()
    .drop('HostedCluster', 'NodePool', 'Machine')
    .hubOnly()
    .onHub(
      'multicluster.openshift.io/v1',
      'MultiClusterEngine',
      'engine',
      patch,
      ...conditions,
    );
const UNINSTALLING = {
  metadata: {
    deletionTimestamp: ago(60),
    finalizers: ['finalizer.multicluster.openshift.io'],
  },
};
const BOOTSTRAPPER =
  'system:serviceaccount:openshift-machine-config-operator:node-bootstrapper';
const NO_QUORUM =
  'EtcdAvailable=False/EtcdWaitingForQuorum: Waiting for etcd to reach quorum';
const SILENT =
  'Ready=Unknown/NodeStatusUnknown: Kubelet stopped posting node status.';
const NO_CNI =
  'Ready=False/KubeletNotReady: container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady';
const WEBHOOK_DOWN =
  'Internal error occurred: failed calling webhook "mutate.policy.example.com": Post "https://policy.policy.svc:443/mutate": no endpoints available for service "policy"';

/** By cause: what happened, a text that the evidence must have, and the cluster that it happened to. */
export const FAULTS = {
  'pull-secret-invalid': [
    [
      'reconciling a running cluster is refused the release',
      'oak-pull',
      () =>
        on().says(
          'ReconciliationSucceeded=False/ReconciliationError: failed to extract release metadata: unauthorized: no such robot',
        ),
    ],
    [
      'Insights is refused its token',
      'Insights',
      () =>
        on().degraded(
          'insights',
          'Reporting was not allowed: your token has expired',
        ),
    ],
    [
      'the Secret lacks its key',
      '.dockerconfigjson',
      () =>
        fresh().halted(
          'ValidReleaseImage=False/InvalidImage: expected .dockerconfigjson key in secret "oak-pull"',
        ),
    ],
    [
      'the Secret is not JSON',
      'invalid character',
      () =>
        fresh().halted(
          lookup("invalid character 'e' looking for beginning of value"),
        ),
    ],
    [
      'its auth is not base64',
      'illegal base64',
      () => fresh().halted(lookup('illegal base64 data at input byte 4')),
    ],
    [
      'a mirror refuses the login',
      'authentication required',
      () => fresh().halted(lookup('authentication required')),
    ],
    [
      'new workers may not pull the payload',
      'unauthorized',
      () =>
        on()
          .inside(
            'openshift-dns/dns-default',
            unpulled(
              PAYLOAD,
              'unauthorized: access to the requested resource is not authorized',
            ),
          )
          .degraded('dns', 'DNS default is degraded'),
    ],
    [
      'it has no login for the catalogs',
      'registry.redhat.io',
      () =>
        on()
          .plane(
            'certified-operators-catalog',
            unpulled(
              'registry.redhat.io/redhat/certified-operator-index:v4.20',
              'invalid username/password: unauthorized: Please login to the Red Hat Registry',
            ),
          )
          .says('Degraded=True/UnavailableReplicas'),
    ],
    [
      'only the reconciler says that it is gone',
      'oak-pull',
      () =>
        on().says(
          'ReconciliationSucceeded=False/ReconciliationError: failed to get pull secret oak-pull: Secret "oak-pull" not found',
        ),
    ],
  ],
  'release-image-unreachable': [
    [
      'the registry does not resolve',
      'no such host',
      () =>
        fresh().halted(
          lookup('dial tcp: lookup quay.io on 172.30.0.10:53: no such host'),
        ),
    ],
    [
      'the hub is disconnected',
      'i/o timeout',
      () =>
        fresh('Agent').halted(lookup('dial tcp 203.0.113.9:443: i/o timeout')),
    ],
    [
      'the registry limits the rate',
      'toomanyrequests',
      () => fresh().halted(lookup('toomanyrequests: quota exceeded')),
    ],
    [
      "only a pool's tag is wrong",
      '4.20.80',
      () =>
        on()
          .editPool({ spec: { release: { image: image('4.20.80') } } })
          .pool(
            'ValidReleaseImage=False/ValidationFailed: Failed to get release image: manifest unknown',
          ),
    ],
    [
      'the payload lacks images',
      'MissingReleaseImages',
      () =>
        on()
          .installing('EtcdAvailable')
          .says('ValidReleaseInfo=False/MissingReleaseImages: etcd, cli'),
    ],
    [
      'a standalone cluster cannot fetch its update',
      'RetrievePayload',
      () =>
        on()
          .inGuest(
            'config.openshift.io/v1',
            'ClusterVersion',
            'version',
            {},
            'ReleaseAccepted=False/RetrievePayload: Retrieving payload failed: deadline exceeded',
          )
          .guestOnly(),
    ],
  ],
  'release-version-unsupported': [
    [
      'the release is too new',
      '4.22.0',
      () =>
        fresh().halted(
          'ValidReleaseImage=False/InvalidImage: the latest version supported is: "4.19.0". Attempting to use: "4.22.0"',
        ),
    ],
    [
      'an upgrade goes past the operator',
      '4.21.2',
      () =>
        on()
          .edit({ spec: { release: { image: image('4.21.2') } } })
          .halted(
            'ValidReleaseImage=False/InvalidImage: the latest version supported is: "4.20.0". Attempting to use: "4.21.2"',
          ),
    ],
    [
      'it is a downgrade',
      'downgrade',
      () =>
        on()
          .edit({ spec: { release: { image: image('4.19.1') } } })
          .halted(
            'ValidReleaseImage=False/InvalidImage: y-stream downgrade from "4.20.8" to "4.19.1" is not supported',
          ),
    ],
  ],
  'version-skew': [
    [
      'an old kubelet is seen and no pool is',
      'v1.28.2',
      () =>
        on()
          .drop('NodePool')
          .node('a', { status: { nodeInfo: { kubeletVersion: 'v1.28.2' } } }),
    ],
    [
      'a pool asks for a newer minor',
      '4.21.2',
      () =>
        on()
          .editPool({ spec: { release: { image: image('4.21.2') } } })
          .pool(
            'ValidReleaseImage=False/ValidationFailed: Failed to get release image: the latest version supported is: "4.20.8". Attempting to use: "4.21.2"',
          ),
    ],
    [
      'a pool is four minors behind, and no condition says so',
      '4.16.3',
      () =>
        on().editPool({
          spec: { release: { image: image('4.16.3') } },
          status: { version: '4.16.3' },
        }),
    ],
    [
      'a pool given by digest is too old',
      'is less than',
      () =>
        on()
          .editPool({ spec: { release: { image: PAYLOAD } } })
          .pool(
            'SupportedVersionSkew=False/UnsupportedSkew: NodePool minor version 4.15 is less than 4.17',
          ),
    ],
    [
      'a kubelet is ahead of a standalone cluster',
      'v1.35.0',
      () =>
        on()
          .node('a', { status: { nodeInfo: { kubeletVersion: 'v1.35.0' } } })
          .guestOnly(),
    ],
  ],
  'invalid-configuration': [
    [
      'the cloud has no such VM size',
      'Standard_Z9',
      () =>
        on('Azure').addMachine(
          'Failed: resource sku with name Standard_Z9 not found in location westus',
        ),
    ],
    [
      'a pod cannot mount a Secret that the spec has come to name',
      'serving-cert',
      () =>
        on().plane('oauth-openshift', {
          ...unready(),
          event:
            'FailedMount: MountVolume.SetUp failed for volume "cert" : secret "serving-cert" not found',
        }),
    ],
    [
      'a pool has a manifest that does not parse',
      'chrony.yaml',
      () =>
        on().pool(
          'ValidGeneratedPayload=False/InvalidConfig: error parsing chrony.yaml: not a config',
        ),
    ],
    [
      'AWS publishes OAuth by NodePort',
      'use Route',
      () =>
        fresh('AWS').halted(
          'ValidConfiguration=False/InvalidConfiguration: service type OAuthServer with publishing strategy NodePort is not supported, use Route',
        ),
    ],
    [
      "the agents' namespace is missing",
      'agent namespace',
      () =>
        fresh('Agent').halted(
          'ValidConfiguration=False/InvalidConfiguration: failed to get agent namespace: Namespace "hosts" not found',
        ),
    ],
    [
      'the SSH key is missing',
      'oak-ssh',
      () =>
        fresh().says(
          'ReconciliationSucceeded=False/ReconciliationError: failed to get hostedcluster SSHKey secret oak-ssh: Secret "oak-ssh" not found',
        ),
    ],
    [
      'a MachineConfig cannot be parsed',
      'chrony',
      () =>
        on().pool(
          'ValidMachineConfig=False/ValidationFailed: configmap "chrony" failed validation: error decoding config',
        ),
    ],
    [
      'the encryption key is missing from a cluster of two minutes',
      'oak-key',
      () =>
        on()
          .at(2)
          .installing('InfrastructureReady')
          .says(
            'ReconciliationSucceeded=False/ReconciliationError: failed to get ActiveKey aescbc secret oak-key: Secret "oak-key" not found',
          ),
    ],
    [
      'an unmanaged etcd has no block',
      'spec.etcd.unmanaged',
      () => fresh().edit({ spec: { etcd: { managementType: 'Unmanaged' } } }),
    ],
    [
      'the subnet does not exist',
      'InvalidSubnetID',
      () =>
        on('AWS').addMachine(
          "InstanceProvisionFailed: InvalidSubnetID.NotFound: The subnet ID 'subnet-1' does not exist",
        ),
    ],
    [
      'a pool is of another platform',
      'AWS',
      () =>
        on()
          .installing()
          .editPool({ spec: { platform: { type: 'AWS' } } }),
    ],
    [
      'the hub cannot make private clusters',
      'AWS_REGION',
      () =>
        fresh('AWS').halted(
          'SupportedHostedCluster=False/UnsupportedHostedCluster: AWS_REGION environment variable is not set for the operator',
        ),
    ],
  ],
  'etcd-storage-pending': [
    [
      'only the event of the claim was saved',
      'local-ssd',
      () =>
        on()
          .installing('EtcdAvailable')
          .event(
            'management',
            'PersistentVolumeClaim',
            `${PLANE}/data-etcd-2`,
            'ProvisioningFailed: storageclass.storage.k8s.io "local-ssd" not found',
          ),
    ],
    [
      'only an etcd pod was saved',
      'unbound',
      () =>
        on()
          .plane(
            'etcd-0',
            unplaced('pod has unbound immediate PersistentVolumeClaims'),
          )
          .only('Pod'),
    ],
    [
      'the class does not exist',
      'gp3-csi',
      () =>
        claim(
          on().installing('EtcdAvailable'),
          'gp3-csi',
          'ProvisioningFailed: storageclass.storage.k8s.io "gp3-csi" not found',
        ),
    ],
    [
      'the provisioner is out of space',
      'no enough space',
      () =>
        claim(
          on().installing('EtcdAvailable'),
          'lvms',
          'ProvisioningFailed: rpc error: code = ResourceExhausted desc = no enough space left on VG',
        ).plane(
          'etcd-0',
          unplaced(
            '0/3 nodes are available: 3 node(s) did not have enough free storage.',
          ),
        ),
    ],
    [
      'only the pod was saved',
      'unbound',
      () =>
        on()
          .installing('EtcdAvailable')
          .plane(
            'etcd-0',
            unplaced(
              '0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims.',
            ),
          ),
    ],
    [
      'only the condition was saved',
      'provision volume',
      () =>
        on()
          .installing('EtcdAvailable')
          .says(
            `${NO_QUORUM}: failed to provision volume with StorageClass "ceph"`,
          ),
    ],
  ],
  'etcd-quorum-lost': [
    [
      'two members are not ready',
      'etcd-1',
      () =>
        on()
          .apiDown()
          .says(NO_QUORUM)
          .plane('etcd-0', well())
          .plane('etcd-1', unready())
          .plane('etcd-2', unready()),
    ],
    [
      'a lone member is corrupt',
      'snapshot',
      () =>
        on()
          .apiDown()
          .says(NO_QUORUM)
          .plane(
            'etcd-0',
            crashing('panic: failed to recover v3 backend from snapshot'),
          )
          .plane(
            'kube-apiserver',
            crashing('panic: context deadline exceeded'),
          ),
    ],
    [
      'the nodes that hold two volumes have gone',
      'affinity',
      () =>
        ['etcd-0', 'etcd-1'].reduce(
          (story, name) =>
            story.plane(
              name,
              unplaced(
                '0/3 nodes are available: 3 node(s) had volume node affinity conflict.',
              ),
            ),
          on().apiDown().says(NO_QUORUM),
        ),
    ],
    [
      'the recovery job has failed',
      'EtcdRecoveryJobFailed',
      () =>
        on().says(
          'EtcdRecoveryActive=False/EtcdRecoveryJobFailed: Error in Etcd Recovery job',
        ),
    ],
    [
      'the members never find each other',
      'etcd-0',
      () =>
        on()
          .installing('EtcdAvailable')
          .says(NO_QUORUM)
          .plane('etcd-0', unready())
          .plane('etcd-1', unready())
          .plane('etcd-2', unready()),
    ],
  ],
  'load-balancer-pending': [
    [
      'only the Service and its event were saved',
      'kube-apiserver',
      () =>
        balancer(on(), 'AllocationFailed: Failed to allocate IP for it').only(
          'Service',
          'Event',
        ),
    ],
    [
      'only an event names the Service',
      'router',
      () =>
        fresh('AWS').event(
          'management',
          'Service',
          `${PLANE}/router`,
          'SyncLoadBalancerFailed: no suitable subnets',
        ),
    ],
    [
      'MetalLB has no address left',
      'no available IPs',
      () =>
        balancer(
          fresh(),
          'AllocationFailed: Failed to allocate IP for "clusters-oak/kube-apiserver": no available IPs',
        ),
    ],
    [
      'the subnets are not tagged',
      'suitable subnets',
      () =>
        balancer(
          fresh('AWS'),
          'SyncLoadBalancerFailed: could not find any suitable subnets for creating the ELB',
        ),
    ],
    [
      'only the condition was saved',
      'Konnectivity',
      () =>
        fresh().says(
          'InfrastructureReady=False/WaitingOnInfrastructureReady: Konnectivity load balancer is not provisioned; 1h since creation',
        ),
    ],
  ],
  'ingress-unreachable': [
    [
      'the hub alone shows an install that waits only for the console',
      'console',
      () =>
        on('Agent')
          .at(90)
          .installing()
          .joined()
          .hubOnly()
          .says(
            'ClusterVersionSucceeding=False/ClusterOperatorNotAvailable: Cluster operator console is not available',
          ),
    ],
    [
      'the console crashes on a name under *.apps',
      'does not resolve',
      () =>
        on().inside(
          'openshift-console/console',
          crashing(
            `lookup oauth-openshift.${APPS} on 172.31.0.10:53: no such host`,
          ),
        ),
    ],
    [
      'nothing listens at the address',
      'connection refused',
      () =>
        on('Agent')
          .installing()
          .at(45)
          .joined()
          .operator('dns', 'Available=True')
          .operator('image-registry', 'Available=True')
          .operator('ingress', 'Available=True')
          .canary('dial tcp 192.0.2.4:443: connect: connection refused')
          .operator('insights', 'Available=True')
          .operator('monitoring', 'Available=True')
          .operator('service-ca', 'Available=True'),
    ],
    [
      "the name leads to the hub's router",
      'valid for',
      () =>
        on('Agent').canary(
          `x509: certificate is valid for *.apps.hub.example.com, not canary.${APPS}`,
        ),
    ],
    [
      'only the console checks',
      'no route to host',
      () =>
        on().operator(
          'console',
          `Available=False/RouteHealth_FailedGet: RouteHealthAvailable: failed to GET route (https://console-openshift-console.${APPS}): no route to host`,
        ),
    ],
    [
      'there is a proxy, but the name is exempt',
      APPS,
      () => on().proxy('.example.com').canary('context deadline exceeded'),
    ],
    [
      'the DNS zone is missing',
      'DNSReady',
      () =>
        on('AWS').operator(
          'ingress',
          'Available=False/IngressUnavailable: DNSReady=False (FailedZones: The record failed to provision in some zones)',
        ),
    ],
  ],
  'wildcard-routes-not-allowed': [
    [
      "the hub alone shows a failing console and its own router's policy",
      'wildcardPolicy: not set',
      () =>
        on()
          .edit({
            spec: { platform: { kubevirt: { baseDomainPassthrough: true } } },
          })
          .degraded('console', 'down')
          .hubOnly()
          .onHub(
            'operator.openshift.io/v1',
            'IngressController',
            'openshift-ingress-operator/default',
            {},
          ),
    ],
    [
      "the hub's router is seen, and the Route is not",
      'WildcardsDisallowed',
      () =>
        on()
          .edit({
            spec: { platform: { kubevirt: { baseDomainPassthrough: true } } },
          })
          .canary('EOF')
          .onHub(
            'operator.openshift.io/v1',
            'IngressController',
            'openshift-ingress-operator/default',
            {
              spec: {
                routeAdmission: { wildcardPolicy: 'WildcardsDisallowed' },
              },
            },
          ),
    ],
    [
      'the guest was not seen',
      'passthrough',
      () =>
        on()
          .degraded('console', 'down')
          .hubOnly()
          .onHub('route.openshift.io/v1', 'Route', `${PLANE}/passthrough`, {
            spec: { wildcardPolicy: 'Subdomain' },
            status: {
              ingress: [
                {
                  conditions: [
                    condition(
                      'Admitted=False/RouteNotAdmitted: wildcard routes are not allowed',
                      60,
                    ),
                  ],
                },
              ],
            },
          }),
    ],
  ],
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
  'cidr-overlap': [
    [
      'the operator refuses the networks',
      '10.0.0.0/8',
      () =>
        fresh().halted(
          'ValidConfiguration=False/InvalidConfiguration: spec.networking.MachineNetwork: Invalid value: "10.0.0.0/8": spec.networking.MachineNetwork and spec.networking.ClusterNetwork overlap',
        ),
    ],
    [
      'an older operator says nothing',
      '10.132.0.0/16',
      () =>
        fresh().edit({
          spec: { networking: { machineNetwork: [{ cidr: '10.132.0.0/16' }] } },
        }),
    ],
    [
      'a network holds the advertise address',
      '172.20.0.1',
      () =>
        fresh().halted(
          'ValidConfiguration=False/InvalidConfiguration: spec.networking.ServiceNetwork: Invalid value: "172.20.0.0/16": the field spec.networking.ServiceNetwork with content 172.20.0.0/16 overlaps with the defined AdvertiseAddress 172.20.0.1',
        ),
    ],
    [
      "the service network is the hub's",
      '172.31.0.0/16',
      () =>
        hubNetwork(on(), '172.31.0.0/16')
          .operator('dns', 'Available=False/DNSUnavailable')
          .canary('i/o timeout'),
    ],
    [
      'the workers sit in the service network',
      '172.31.4.9',
      () =>
        on('AWS')
          .node('a', {
            status: {
              addresses: [{ type: 'InternalIP', address: '172.31.4.9' }],
            },
          })
          .canary('i/o timeout'),
    ],
    [
      "OVN's join subnet is taken",
      '100.64.0.0/16',
      () =>
        on('Agent')
          .installing()
          .at(50)
          .joined()
          .node('a', {}, NO_CNI)
          .node('b', {}, NO_CNI)
          .inside(
            'openshift-ovn-kubernetes/ovnkube-node',
            crashing(
              'illegal network configuration: built-in join subnet "100.64.0.0/16" overlaps cluster subnet "100.64.0.0/15"',
            ),
          ),
    ],
  ],
  'proxy-misconfigured': [
    [
      'the pool alone says that its machines are up, and ignition is behind the proxy',
      'proxy.example.net',
      () => on().proxy('').installing().pool('AllMachinesReady=True'),
    ],
    [
      'the identity provider cannot be reached through the proxy',
      'sso.example.org',
      () =>
        on()
          .proxy('')
          .says(
            'ValidIDPConfiguration=False/IDPConfigurationError: Get "https://sso.example.org/keys": Bad Gateway',
          ),
    ],
    [
      'it wants a login',
      'Proxy Authentication Required',
      () =>
        on()
          .proxy()
          .degraded(
            'insights',
            'Unable to report: Post "https://console.example.org/upload": Proxy Authentication Required',
          ),
    ],
    [
      'it is down for image pulls',
      'proxyconnect',
      () =>
        on()
          .proxy()
          .inside(
            'openshift-dns/dns-default',
            unpulled(
              PAYLOAD,
              'proxyconnect tcp: dial tcp 192.0.2.8:3128: connect: connection refused',
            ),
          ),
    ],
    [
      'it forbids the routes',
      'proxy.example.net',
      () => on().proxy('.internal').canary('Forbidden'),
    ],
    [
      'it forbids the registry',
      'proxy.example.net',
      () =>
        on()
          .proxy()
          .inside(
            'openshift-dns/dns-default',
            unpulled(
              PAYLOAD,
              'pinging container registry quay.io: Get "https://quay.io/v2/": Forbidden',
            ),
          ),
    ],
    [
      'ignition goes through it',
      'proxy.example.net',
      () => on().proxy().installing().addMachine(),
    ],
    [
      'pods cannot reach the API',
      'KASAccessFailed',
      () =>
        on()
          .proxy()
          .says(
            'ControlPlaneConnectionAvailable=False/KASAccessFailed: no successful connectivity check recorded',
          )
          .hubOnly(),
    ],
    [
      'a standalone cluster has it',
      'proxy.example.net',
      () =>
        on()
          .canary('Service Unavailable')
          .inGuest('config.openshift.io/v1', 'Proxy', 'cluster', {
            spec: { httpsProxy: 'http://proxy.example.net:3128' },
          })
          .guestOnly(),
    ],
  ],
  'certificate-invalid': [
    [
      "a mirror's CA is not trusted",
      'unknown authority',
      () =>
        fresh().halted(
          lookup(
            'tls: failed to verify certificate: x509: certificate signed by unknown authority',
          ),
        ),
    ],
    [
      "etcd's certificates have expired",
      'expired',
      () =>
        on()
          .apiDown()
          .plane(
            'kube-apiserver',
            crashing(
              'authentication handshake failed: x509: certificate has expired or is not yet valid',
            ),
          ),
    ],
    [
      'a custom ingress certificate lacks its CA',
      'unknown authority',
      () => on().canary('x509: certificate signed by unknown authority'),
    ],
    [
      "the identity provider's CA is not trusted",
      'unknown authority',
      () =>
        on().says(
          'ValidIDPConfiguration=False/IDPConfigurationError: x509: certificate signed by unknown authority',
        ),
    ],
  ],
  'architecture-mismatch': [
    [
      'an amd64 payload runs on an Arm hub',
      'exec format error',
      () =>
        fresh().plane(
          'control-plane-operator',
          crashing('exec /usr/bin/control-plane-operator: exec format error'),
        ),
    ],
    [
      'an image has no arm64 variant',
      'manifest list',
      () =>
        on().inside(
          'openshift-monitoring/node-exporter',
          unpulled(
            'registry.example.com/exporter',
            'no image found in manifest list for architecture arm64',
          ),
        ),
    ],
    [
      'the platform has no such pool',
      'InvalidArchPlatform',
      () =>
        on().pool(
          'ValidArchPlatform=False/InvalidArchPlatform: CPU arch arm64 is not supported for platform: KubeVirt',
        ),
    ],
    [
      'the scheduler does not name the taint',
      'arm64',
      () =>
        ['a', 'b']
          .reduce(
            (story, id) =>
              story.node(id, {
                spec: {
                  taints: [
                    {
                      key: 'kubernetes.io/arch',
                      value: 'arm64',
                      effect: 'NoSchedule',
                    },
                  ],
                },
              }),
            on(),
          )
          .inside(
            'kube-system/metrics',
            unplaced(
              '0/2 nodes are available: 2 node(s) had untolerated taint(s).',
            ),
          )
          .guestOnly(),
    ],
    [
      'a pod selects another architecture',
      'kubernetes.io/arch',
      () =>
        on()
          .inside('kube-system/agent', {
            ...unplaced(
              "0/2 nodes are available: 2 node(s) didn't match Pod's node affinity/selector.",
            ),
            spec: { nodeSelector: { 'kubernetes.io/arch': 'arm64' } },
          })
          .guestOnly(),
    ],
    [
      'an Azure size is Arm',
      'Standard_D4ps_v5',
      () =>
        on('Azure')
          .installing()
          .addMachine('Failed: BadRequest')
          .editPool({
            spec: { platform: { azure: { vmSize: 'Standard_D4ps_v5' } } },
          }),
    ],
  ],
  'management-capacity': [
    [
      'no node has KVM',
      'devices.kubevirt.io/kvm',
      () =>
        on()
          .installing()
          .addMachine('VMNotReady')
          .plane(
            'virt-launcher-oak-pool-new',
            unplaced(
              '0/3 nodes are available: 3 Insufficient devices.kubevirt.io/kvm.',
            ),
          ),
    ],
    [
      'only the VM says so',
      'Insufficient cpu',
      () =>
        on()
          .addMachine('VMNotReady')
          .onHub(
            'kubevirt.io/v1',
            'VirtualMachineInstance',
            `${PLANE}/oak-pool-new`,
            {},
            'PodScheduled=False/Unschedulable: 0/3 nodes are available: 3 Insufficient cpu.',
          ),
    ],
    [
      'etcd needs three nodes',
      'anti-affinity',
      () =>
        on()
          .installing('EtcdAvailable')
          .says(NO_QUORUM)
          .plane('etcd-0', unready())
          .plane(
            'etcd-1',
            unplaced(
              "0/1 nodes are available: 1 node(s) didn't match pod anti-affinity rules.",
            ),
          )
          .onHub('v1', 'PersistentVolumeClaim', `${PLANE}/data-etcd-1`, {
            status: { phase: 'Pending' },
          }),
    ],
    [
      'the nodes are full of pods',
      'Too many pods',
      () =>
        on()
          .installing('Available')
          .plane(
            'openshift-apiserver',
            unplaced('0/3 nodes are available: 3 Too many pods.'),
          ),
    ],
    [
      'a ResourceQuota is used up',
      'exceeded quota',
      () =>
        on()
          .installing('KubeAPIServerAvailable')
          .onHub(
            'apps/v1',
            'Deployment',
            `${PLANE}/kube-apiserver`,
            {},
            'ReplicaFailure=True/FailedCreate: pods "kube-apiserver-1" is forbidden: exceeded quota: compute, requested: requests.memory=2Gi',
          ),
    ],
  ],
  'cloud-quota': [
    [
      'no Azure zone has that size to spare',
      'OverconstrainedZonalAllocationRequest',
      () =>
        on('Azure').addMachine('Failed: OverconstrainedZonalAllocationRequest'),
    ],
    [
      'a capacity reservation is used up',
      'ReservationCapacityExceeded',
      () =>
        on('AWS').addMachine(
          'InstanceProvisionFailed: ReservationCapacityExceeded',
        ),
    ],
    [
      'Azure has no cores left',
      'Cores quota',
      () =>
        on('Azure').addMachine(
          'Failed: OperationNotAllowed: Operation could not be completed as it results in exceeding approved standardDSv5Family Cores quota.',
        ),
    ],
    [
      'a zone has no such instances',
      'InsufficientInstanceCapacity',
      () =>
        on('AWS')
          .installing()
          .addMachine(
            'InstanceProvisionFailed: InsufficientInstanceCapacity: We currently do not have sufficient m5.large capacity',
          ),
    ],
    [
      'OpenStack has no RAM left',
      'Quota exceeded',
      () =>
        on('OpenStack').addMachine(
          'InstanceCreateFailed: Quota exceeded for ram: Requested 16384, but already used 49152 of 51200 ram',
        ),
    ],
    [
      'the account has too many load balancers',
      'TooManyLoadBalancers',
      () =>
        balancer(
          fresh('AWS'),
          'SyncLoadBalancerFailed: TooManyLoadBalancers: Exceeded quota of account',
        ).says(
          'InfrastructureReady=False/WaitingOnInfrastructureReady: kube-apiserver load balancer is not provisioned',
        ),
    ],
    [
      'only an event on the machine says so',
      'VolumeLimitExceeded',
      () =>
        on('AWS')
          .addMachine('InstanceProvisionFailed')
          .event(
            'management',
            'AWSMachine',
            `${PLANE}/oak-pool-new`,
            'FailedCreate: Failed to create instance: VolumeLimitExceeded',
          ),
    ],
  ],
  'cloud-credentials': [
    [
      'the infrastructure cluster forbids making VMs',
      'virtualmachines',
      () =>
        on().addMachine(
          'VMCreateFailed: virtualmachines.kubevirt.io is forbidden: User "tenant" cannot create resource "virtualmachines" in API group "kubevirt.io"',
        ),
    ],
    [
      "Azure's secret has expired",
      'AADSTS7000222',
      () =>
        on('Azure').addMachine(
          'Failed: AADSTS7000222: The provided client secret keys are expired.',
        ),
    ],
    [
      'a role may not start instances',
      'UnauthorizedOperation',
      () =>
        on('AWS')
          .installing()
          .addMachine(
            'InstanceProvisionFailed: UnauthorizedOperation: You are not authorized to perform this operation.',
          ),
    ],
    [
      'the roles were deleted first',
      'WebIdentityErr',
      () =>
        on('AWS')
          .deleting()
          .says(
            'ValidAWSIdentityProvider=False/InvalidIdentityProvider: WebIdentityErr',
            'CloudResourcesDestroyed=False/RemainingCloudResources: Remaining resources: loadbalancers',
          ),
    ],
    [
      'the hub has no OIDC bucket',
      'bucket',
      () =>
        fresh('AWS').says(
          'ValidOIDCConfiguration=False/OIDCConfigurationInvalid: hypershift was not configured with a S3 bucket or credentials',
        ),
    ],
    [
      'the credentials Secret is missing',
      'oak-cloud',
      () =>
        fresh('Azure').says(
          'PlatformCredentialsFound=False/PlatformCredentialsNotFound: Secret "oak-cloud" not found',
          'ReconciliationSucceeded=False/ReconciliationError: failed to reconcile platform credentials: Secret "oak-cloud" not found',
        ),
    ],
    [
      "the registry's role is refused",
      'AccessDenied',
      () =>
        on('AWS').degraded(
          'image-registry',
          'Unable to apply resources: AccessDenied: Access Denied',
        ),
    ],
    [
      'the KMS key is out of reach',
      'InvalidIAMRole',
      () =>
        on('AWS')
          .apiDown()
          .says('ValidAWSKMSConfig=False/InvalidIAMRole: failed to assume role')
          .plane(
            'kube-apiserver',
            crashing('kms-provider: context deadline exceeded'),
          ),
    ],
  ],
  'control-plane-crashloop': [
    [
      'a pod is caught between two of its many crashes',
      'OOMKilled',
      () =>
        on()
          .plane('openshift-apiserver', well())
          .at(1)
          .plane('openshift-apiserver', betweenCrashes(12)),
    ],
    [
      'only an event tells of the restarts',
      'kube-scheduler',
      () =>
        on()
          .says('Degraded=True/UnavailableReplicas')
          .event(
            'management',
            'Pod',
            `${PLANE}/kube-scheduler-6d5f8b7c9d-x2k4q`,
            'BackOff: Back-off restarting failed container kube-scheduler',
          ),
    ],
    [
      'the API server rejects a flag',
      'feature gate',
      () =>
        on()
          .installing('KubeAPIServerAvailable')
          .plane(
            'kube-apiserver',
            crashing('Error: unrecognized feature gate: Foo'),
          ),
    ],
    [
      'OAuth panics',
      'oauth-openshift',
      () =>
        on()
          .says('Degraded=True/UnavailableReplicas')
          .plane('oauth-openshift', crashing('panic: nil pointer'))
          .operator(
            'console',
            'Available=False/Deployment_InsufficientReplicas',
          ),
    ],
    [
      'one etcd member of three crashes',
      'etcd-2',
      () =>
        on()
          .plane('etcd-0', well())
          .plane('etcd-1', well())
          .plane('etcd-2', crashing('wal: crc mismatch')),
    ],
    [
      'the ignition server is out of memory',
      'OOMKilled',
      () =>
        on()
          .installing()
          .addMachine()
          .plane('ignition-server', crashing(undefined, 'OOMKilled')),
    ],
    [
      'the approver crashes, and requests pile up',
      'machine-approver',
      () =>
        request(
          on().addMachine(),
          BOOTSTRAPPER,
          'kube-apiserver-client-kubelet',
        ).plane('machine-approver', crashing('panic: index out of range')),
    ],
    [
      'the operator crashes during a teardown',
      'control-plane-operator',
      () =>
        on()
          .deleting()
          .plane('control-plane-operator', crashing('panic: nil pointer')),
    ],
    [
      "a hub's operator is out of memory",
      'OOMKilled',
      () =>
        engine({}).pod(
          'management',
          'hypershift/operator-6d5f8b7c9d-x2k4q',
          crashing(undefined, 'OOMKilled'),
        ),
    ],
  ],
  'image-pull-failure': [
    [
      "a container's status does not name its image",
      'container main: ErrImagePull',
      () =>
        on().plane('capi-provider', {
          phase: 'Pending',
          conditions: ['Ready=False/ContainersNotReady'],
          container: { state: { waiting: { reason: 'ErrImagePull' } } },
        }),
    ],
    [
      'a mirror lacks etcd',
      'manifest unknown',
      () =>
        on()
          .installing('EtcdAvailable')
          .says(NO_QUORUM)
          .plane('etcd-0', unpulled(PAYLOAD, 'manifest unknown')),
    ],
    [
      'the catalogs are out of reach',
      'redhat-operators-catalog',
      () =>
        on()
          .says('Degraded=True/UnavailableReplicas')
          .plane(
            'redhat-operators-catalog',
            unpulled(
              'registry.redhat.io/redhat/redhat-operator-index:v4.20',
              'i/o timeout',
            ),
          ),
    ],
    [
      "the network's image is missing, so nodes stay NotReady",
      'ovnkube-node',
      () =>
        on()
          .installing()
          .at(50)
          .joined()
          .node('a', {}, NO_CNI)
          .node('b', {}, NO_CNI)
          .inside(
            'openshift-ovn-kubernetes/ovnkube-node',
            unpulled(PAYLOAD, 'dial tcp 203.0.113.9:443: i/o timeout'),
          ),
    ],
    [
      "the tunnel's agent cannot be pulled",
      'konnectivity-agent',
      () =>
        on()
          .says(
            'DataPlaneConnectionAvailable=False/KonnectivityAgentPodsNotFound',
          )
          .inside(
            'kube-system/konnectivity-agent',
            unpulled(PAYLOAD, 'manifest unknown'),
          ),
    ],
    [
      "the workers' boot disk cannot be imported",
      'rhcos',
      () =>
        on()
          .installing()
          .addMachine('VMNotReady')
          .plane(
            'importer-oak-pool-new-rhcos',
            crashing(
              'Unable to process data: failed to pull image: manifest unknown',
            ),
          ),
    ],
  ],
  'admission-webhook': [
    [
      'the certificate of a webhook has expired',
      'certificate that is expired',
      () =>
        on().says(
          'ReconciliationSucceeded=False/ReconciliationError: failed calling webhook "guard.example.io": x509: certificate has expired',
        ),
    ],
    [
      'a dead webhook stops an operator',
      'mutate.policy.example.com',
      () => on().degraded('monitoring', WEBHOOK_DOWN),
    ],
    [
      'it stops all pods, and only events show it',
      'mutate.policy.example.com',
      () =>
        on().event(
          'guest',
          'ReplicaSet',
          'shop/web-6d5f8b7c9d',
          `FailedCreate: Error creating: ${WEBHOOK_DOWN}`,
        ),
    ],
    [
      "the hub's policy refuses etcd",
      'validation.policy.example.com',
      () =>
        on()
          .installing('EtcdAvailable')
          .event(
            'management',
            'StatefulSet',
            `${PLANE}/etcd`,
            'FailedCreate: admission webhook "validation.policy.example.com" denied the request: limits are required',
          ),
    ],
    [
      'a dead webhook holds a namespace',
      'mutate.policy.example.com',
      () =>
        terminating(
          on().deleting(),
          `NamespaceDeletionContentFailure=True/ContentDeletionFailed: ${WEBHOOK_DOWN}`,
        ),
    ],
    [
      'a dead webhook keeps the network from starting',
      'mutate.policy.example.com',
      () =>
        on()
          .node('a', {}, NO_CNI)
          .event(
            'guest',
            'DaemonSet',
            'openshift-ovn-kubernetes/ovnkube-node',
            `FailedCreate: ${WEBHOOK_DOWN}`,
          ),
    ],
  ],
  'konnectivity-down': [
    [
      'the agents crash',
      'konnectivity-agent',
      () =>
        on()
          .inside(
            'kube-system/konnectivity-agent',
            crashing('cannot connect once: dial tcp: i/o timeout'),
          )
          .canary('Service Unavailable'),
    ],
    [
      'a webhook has no way there',
      'No agent available',
      () =>
        on().degraded(
          'monitoring',
          'failed calling webhook "prometheusrules.openshift.io": No agent available',
        ),
    ],
    [
      'only the hub was seen',
      'LogsAccessFailed',
      () =>
        on('AWS')
          .says('DataPlaneConnectionAvailable=False/LogsAccessFailed')
          .degraded('ingress', 'x')
          .hubOnly(),
    ],
  ],
  'reconciliation-paused': [
    [
      'only a paused pool was saved',
      'pausedUntil',
      () =>
        on()
          .editPool({ spec: { pausedUntil: 'true' } })
          .only('NodePool'),
    ],
    [
      'a pool is paused',
      'oak-pool',
      () =>
        on()
          .editPool({ spec: { pausedUntil: 'true', replicas: 4 } })
          .pool('ReconciliationActive=False/ReconciliationPaused'),
    ],
    [
      'the pause lasts for a year',
      '2027',
      () =>
        on()
          .edit({ spec: { pausedUntil: '2027-03-01T00:00:00Z' } })
          .halted(
            'ReconciliationActive=False/ReconciliationPaused: Reconciliation paused until: 2027-03-01',
          ),
    ],
    [
      'it was created paused',
      'pausedUntil',
      () => fresh().edit({ spec: { pausedUntil: true }, status: null }),
    ],
    [
      'our own creation never ended',
      'pausedUntil',
      () =>
        fresh()
          .edit({ spec: { pausedUntil: 'true' }, status: null })
          .annotate('hosted-clusters/creating', { parts: [] }),
    ],
  ],
  'upgrade-blocked': [
    [
      'an acknowledgement is missing',
      'AdminAckRequired',
      () =>
        on()
          .edit({ spec: { release: { image: image('4.21.2') } } })
          .says(
            'ClusterVersionUpgradeable=False/AdminAckRequired: Kubernetes 1.34 removes several APIs',
            'Progressing=False/Blocked: ClusterVersionUpgradeable condition is false: cluster version is not upgradeable',
          ),
    ],
    [
      'a stale annotation names another release',
      'force-upgrade-to',
      () =>
        on()
          .edit({ spec: { release: { image: image('4.21.2') } } })
          .annotate('hypershift.openshift.io/force-upgrade-to', image('4.20.8'))
          .says(
            'Progressing=False/Blocked: force upgrade annotation is present but does not match desired release image',
          ),
    ],
    [
      'an older operator only ignores the change',
      'IncompatibleOperatorsInstalled',
      () =>
        on()
          .edit({ spec: { release: { image: image('4.21.2') } } })
          .says(
            'ClusterVersionUpgradeable=False/IncompatibleOperatorsInstalled: ClusterServiceVersions blocking cluster upgrade',
          ),
    ],
    [
      'a standalone cluster fails its preconditions',
      'PreconditionChecks',
      () =>
        on()
          .inGuest(
            'config.openshift.io/v1',
            'ClusterVersion',
            'version',
            {},
            'ReleaseAccepted=False/PreconditionChecks: Precondition "ClusterVersionUpgradeable" failed',
          )
          .guestOnly(),
    ],
  ],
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
  'api-unavailable': [
    [
      'the hub does not answer for Routes',
      'routes.route.openshift.io',
      () =>
        on().says(
          'ReconciliationSucceeded=False/ReconciliationError: the server is currently unable to handle the request (get routes.route.openshift.io oauth)',
        ),
    ],
    [
      'discovery does not list ManagedCluster',
      'ManagedCluster',
      () =>
        engine(UNINSTALLING).with({
          servedApiGroups: ['apps', 'hypershift.openshift.io'],
        }),
    ],
    [
      'the hub has no Route API',
      'Route',
      () =>
        fresh().plane(
          'control-plane-operator',
          crashing(
            'no matches for kind "Route" in version "route.openshift.io/v1"',
          ),
        ),
    ],
    [
      "a provider's CRD went before its cluster",
      'AgentCluster',
      () =>
        on('Agent')
          .deleting()
          .says(
            'ReconciliationSucceeded=False/ReconciliationError: failed to delete hostedcluster: no matches for kind "AgentCluster"',
          ),
    ],
    [
      'only an event on the cluster says so',
      'ManagedCluster',
      () =>
        on()
          .deleting()
          .event(
            'management',
            'HostedCluster',
            'clusters/oak',
            'ReconcileError: no matches for kind "ManagedCluster"',
          ),
    ],
    [
      'a metrics adapter was uninstalled',
      'custom.metrics.k8s.io',
      () =>
        on()
          .inGuest(
            'apiregistration.k8s.io/v1',
            'APIService',
            'v1beta1.custom.metrics.k8s.io',
            {},
            'Available=False/ServiceNotFound',
          )
          .guestOnly(),
    ],
  ],
  'bootstrap-failed': [
    [
      'no admission mechanism is served',
      'MutatingAdmissionPolicy',
      () =>
        on().annotate('hosted-clusters/bootstrap', {
          state: 'failed',
          since: ago(0),
          message: 'The guest serves no MutatingAdmissionPolicy.',
        }),
    ],
    [
      'it is still pending long after the install',
      'dry-run',
      () =>
        on().annotate('hosted-clusters/bootstrap', {
          state: 'pending',
          since: ago(60),
          message: 'The dry-run pod is unchanged.',
        }),
    ],
    [
      'drift cannot be repaired',
      'LimitRange',
      () =>
        on().annotate('hosted-clusters/bootstrap', {
          state: 'complete',
          since: ago(600),
          message: 'LimitRange shop/limits is refused.',
        }),
    ],
  ],
  'operator-install-failed': [
    [
      'OLM gives up',
      'InstallCheckFailed',
      () =>
        on().inGuest(
          'operators.coreos.com/v1alpha1',
          'ClusterServiceVersion',
          'ops/overrides.v4.20.0',
          { status: { phase: 'Failed', reason: 'InstallCheckFailed' } },
        ),
    ],
  ],
  'expiry-unreadable': [
    [
      'it is a word',
      'tomorrow',
      () =>
        on()
          .annotate('hosted-clusters/id', 'oak')
          .annotate('hosted-clusters/profile', 'dev')
          .annotate('hosted-clusters/expires-at', 'tomorrow'),
    ],
  ],
  'namespace-taken': [
    [
      'it appeared during the creation',
      'payroll',
      () =>
        fresh()
          .edit({ spec: { pausedUntil: 'true' } })
          .annotate('hosted-clusters/creating', { parts: [] })
          .annotate('hosted-clusters/obstacle', {
            reason: 'namespace-taken',
            object: `Namespace/${PLANE}`,
            message: 'It holds payroll.',
            since: ago(0),
          }),
    ],
  ],
  'cluster-unreachable': [
    [
      'the hub says that the API is up',
      'ETIMEDOUT',
      () => on().hubOnly().with({ guestError: 'connect ETIMEDOUT' }),
    ],
    [
      'an attached cluster has stopped answering',
      'ECONNREFUSED',
      () =>
        on()
          .guestOnly()
          .with({
            kind: 'attached',
            staleSince: ago(5),
            staleReason: 'connect ECONNREFUSED',
          }),
    ],
  ],
  unknown: [
    [
      'an operator is degraded for a reason of its own',
      'invalid retention',
      () =>
        on().degraded(
          'monitoring',
          'invalid retention in cluster-monitoring-config',
        ),
    ],
    [
      'the same, behind a proxy',
      'invalid retention',
      () =>
        on()
          .proxy()
          .degraded(
            'monitoring',
            'invalid retention in cluster-monitoring-config',
          ),
    ],
    [
      'the API server is down and no pod was saved',
      'KubeAPIServerAvailable',
      () =>
        on()
          .apiDown()
          .machine('a', {}, 'NodeHealthy=Unknown/NodeInspectionFailed'),
    ],
    [
      'workers fetch their config and never join',
      'oak-pool-new',
      () => on().installing().addMachine().pool('ReachedIgnitionEndpoint=True'),
    ],
    [
      'no operator looks at the cluster',
      'status.conditions',
      () => fresh().edit({ status: null }).editPool({ status: null }),
    ],
    [
      'operators are down and there is no proxy',
      'dns',
      () => on().installing().at(50).joined(),
    ],
    [
      'an upgrade shows no progress for hours',
      'ClusterVersionProgressing',
      () => on().at(300).upgrading(),
    ],
    [
      'an engine lacks a component',
      'hypershift-addon',
      () =>
        engine({
          status: {
            components: [
              {
                name: 'hypershift-addon',
                ...condition('Available=False/MinimumReplicasUnavailable', 60),
              },
            ],
          },
        }),
    ],
  ],
};
