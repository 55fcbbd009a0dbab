import { ago } from '../times';
import { image, on } from '../Story';

export const unusual = [
  [
    'it runs a release that the hub has since dropped',
    'healthy',
    () => on().supports('4.22', '4.21'),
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
    'only a healthy pool and its Machines were saved',
    'unknown',
    () => on().only('NodePool', 'Machine'),
  ],
  ['the hub alone was saved', 'unknown', () => on().hubOnly()],
];
