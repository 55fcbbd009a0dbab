import { condition } from '../times';
import { on } from '../Story';
import { fresh, engine } from './situations';

export const unexplained = {
  unknown: [
    [
      'an install stalls on a release that the hub lists',
      'InfrastructureReady',
      () => fresh().supports('4.20', '4.19'),
    ],
    [
      'an operator fails on a release that the hub has dropped',
      'no reason',
      () => on().supports('4.22').degraded('storage', 'no reason'),
    ],
    [
      'etcd does not start, and the default StorageClass has the beta annotation',
      'EtcdAvailable',
      () =>
        on()
          .installing('EtcdAvailable')
          .onHub('storage.k8s.io/v1', 'StorageClass', 'standard', {
            metadata: {
              annotations: {
                'storageclass.beta.kubernetes.io/is-default-class': 'true',
              },
            },
          }),
    ],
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
