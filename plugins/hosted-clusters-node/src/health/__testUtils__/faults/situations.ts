import { ago } from '../times';
import { image, on, PLANE } from '../Story';

export const fresh = platform => on(platform).installing('InfrastructureReady');

export const lookup = why =>
  `ValidReleaseImage=False/InvalidImage: failed to lookup release image: failed to obtain root manifest for ${image('4.20.8')}: ${why}`;

export const balancer = (story, event) =>
  story
    .onHub('v1', 'Service', `${PLANE}/kube-apiserver`, {
      spec: { type: 'LoadBalancer' },
    })
    .event('management', 'Service', `${PLANE}/kube-apiserver`, event);

export const request = (story, username, signer) =>
  story.inGuest(
    'certificates.k8s.io/v1',
    'CertificateSigningRequest',
    'csr-7x2',
    { spec: { username, signerName: `kubernetes.io/${signer}` } },
  );

export const engine = (patch, ...conditions) =>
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

export const UNINSTALLING = {
  metadata: {
    deletionTimestamp: ago(60),
    finalizers: ['finalizer.multicluster.openshift.io'],
  },
};

export const BOOTSTRAPPER =
  'system:serviceaccount:openshift-machine-config-operator:node-bootstrapper';

export const NO_QUORUM =
  'EtcdAvailable=False/EtcdWaitingForQuorum: Waiting for etcd to reach quorum';

export const NO_CNI =
  'Ready=False/KubeletNotReady: container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady';

export const WEBHOOK_DOWN =
  'Internal error occurred: failed calling webhook "mutate.policy.example.com": Post "https://policy.policy.svc:443/mutate": no endpoints available for service "policy"';
