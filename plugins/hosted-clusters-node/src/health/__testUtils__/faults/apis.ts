import { ago } from '../times';
import { pods } from '../pods';
import { on, PLANE } from '../Story';
import {
  fresh,
  lookup,
  engine,
  UNINSTALLING,
  NO_CNI,
  WEBHOOK_DOWN,
} from './situations';

const { crashing } = pods;
const terminating = (story, ...conditions) =>
  story.onHub(
    'v1',
    'Namespace',
    PLANE,
    { metadata: { deletionTimestamp: ago(50) } },
    ...conditions,
  );

export const apis = {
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
};
