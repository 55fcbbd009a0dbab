import { pods } from '../pods';
import { image, on, PAYLOAD } from '../Story';
import { fresh, lookup } from './situations';

const { unpulled } = pods;

export const release = {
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
      'the tag does not exist, and its version is not listed either',
      'manifest unknown',
      () => fresh().supports('4.19').halted(lookup('manifest unknown')),
    ],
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
      'the operator gives no reason, and does not list the release',
      'it lists 4.19',
      () =>
        fresh()
          .supports('4.19')
          .halted(
            'ValidReleaseImage=False/InvalidImage: release image is invalid',
          ),
    ],
    [
      "an install stalls on a release that only the hub's list rules out",
      '4.20.8',
      () => fresh().supports('4.19', '4.18'),
    ],
    [
      'an upgrade to a release that the hub does not list stalls',
      'it lists 4.20, 4.19',
      () => on().at(180).upgrading().supports('4.19', '4.20'),
    ],
    [
      'the operator has dropped the release, and fails to reconcile it',
      '4.20.8',
      () =>
        on()
          .supports('4.22', '4.21')
          .says(
            'ReconciliationSucceeded=False/ReconciliationError: failed to reconcile the control plane operator',
          ),
    ],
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
};
