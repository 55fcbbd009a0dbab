import { pods } from '../pods';
import { on } from '../Story';
import { fresh } from './situations';

const { crashing, unplaced, unpulled, unready } = pods;

export const spec = {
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
};
