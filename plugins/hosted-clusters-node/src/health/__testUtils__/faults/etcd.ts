import { pods } from '../pods';
import { on, PLANE } from '../Story';
import { NO_QUORUM } from './situations';

const { crashing, unplaced, unready, well } = pods;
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

export const etcd = {
  'etcd-storage-pending': [
    [
      'the hub does not list the release either',
      'no default StorageClass',
      () =>
        claim(
          on().installing('EtcdAvailable').supports('4.19'),
          undefined,
          'FailedBinding: no storage class is set',
        ),
    ],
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
};
