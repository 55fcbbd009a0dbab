import { setConditions, SnapshotBuilder } from './SnapshotBuilder';
import { ago } from './times';

export const PLANE = 'clusters-oak';
export const APPS = 'apps.oak.example.com';
export const PAYLOAD =
  'quay.io/openshift-release-dev/ocp-v4.0-art-dev@sha256:0a1b';

const MONTH = 43_200;
const HYPERSHIFT = 'hypershift.openshift.io/v1beta1';
const CONFIG = 'config.openshift.io/v1';
const ON_WORKERS = ['console', 'insights', 'monitoring', 'service-ca'];
const FROM_PLANE = ['dns', 'image-registry', 'ingress'];
const MILESTONES = [
  'InfrastructureReady',
  'EtcdAvailable',
  'KubeAPIServerAvailable',
  'IgnitionEndpointAvailable',
  'Available',
];

export const image = version =>
  `quay.io/openshift-release-dev/ocp-release:${version}-multi`;

/** A healthy month-old cluster of two workers, to which things then happen. They happened an hour ago, until `at` says otherwise. */
export class Story extends SnapshotBuilder {
  constructor(platform = 'KubeVirt') {
    super();
    const release = { version: '4.20.8', image: image('4.20.8') };
    const version = {
      desired: release,
      history: [
        {
          ...release,
          state: 'Completed',
          startedTime: ago(MONTH),
          completionTime: ago(MONTH),
        },
      ],
    };
    const spec = {
      release: { image: release.image },
      platform: { type: platform },
    };
    this.at(MONTH);
    this.cluster = this.put(
      'management',
      HYPERSHIFT,
      'HostedCluster',
      'clusters/oak',
      {
        metadata: { finalizers: ['hypershift.openshift.io/finalizer'] },
        spec: {
          ...spec,
          pullSecret: { name: 'oak-pull' },
          dns: { baseDomain: 'example.com' },
          controllerAvailabilityPolicy: 'HighlyAvailable',
          networking: {
            networkType: 'OVNKubernetes',
            clusterNetwork: [{ cidr: '10.132.0.0/14' }],
            serviceNetwork: [{ cidr: '172.31.0.0/16' }],
          },
        },
        status: {
          version,
          ignitionEndpoint: 'ignition.apps.hub.example.com',
          kubeconfig: { name: 'oak-admin' },
        },
      },
    );
    this.nodePool = this.put(
      'management',
      HYPERSHIFT,
      'NodePool',
      'clusters/oak-pool',
      {
        spec: { ...spec, clusterName: 'oak', replicas: 2, arch: 'amd64' },
        status: { replicas: 2, version: '4.20.8' },
      },
    );
    this.version = this.put('guest', CONFIG, 'ClusterVersion', 'version', {
      status: version,
    });
    this.says(
      ...[
        ...MILESTONES,
        'ValidReleaseImage',
        'ValidConfiguration',
        'ClusterVersionSucceeding',
      ].map(type => `${type}=True`),
    );
    this.pool(
      'Ready=True',
      'AllMachinesReady=True',
      'AllNodesHealthy=True',
      'ReachedIgnitionEndpoint=True',
    );
    [...ON_WORKERS, ...FROM_PLANE, 'network', 'storage'].forEach(name =>
      this.operator(name, 'Available=True', 'Degraded=False'),
    );
    this.worker('a').worker('b').at(60);
  }

  edit(patch) {
    return this.onHub(HYPERSHIFT, 'HostedCluster', 'clusters/oak', patch);
  }

  editPool(patch) {
    return this.onHub(HYPERSHIFT, 'NodePool', 'clusters/oak-pool', patch);
  }

  annotate(key, value) {
    return this.edit({
      metadata: {
        annotations: {
          [key]: typeof value === 'string' ? value : JSON.stringify(value),
        },
      },
    });
  }

  proxy(noProxy) {
    return this.edit({
      spec: {
        configuration: {
          proxy: { httpsProxy: 'http://proxy.example.net:3128', noProxy },
        },
      },
    });
  }

  /** The hub's operator lists these minor versions. */
  supports(...versions) {
    return this.onHub('v1', 'ConfigMap', 'hypershift/supported-versions', {
      data: { 'supported-versions': JSON.stringify({ versions }) },
    });
  }

  says(...conditions) {
    setConditions(this.cluster, conditions, this.minutes);
    return this;
  }

  pool(...conditions) {
    setConditions(this.nodePool, conditions, this.minutes);
    return this;
  }

  operator(name, ...conditions) {
    return this.inGuest(CONFIG, 'ClusterOperator', name, {}, ...conditions);
  }

  degraded(name, message) {
    return this.operator(name, `Degraded=True/Failed: ${message}`).says(
      `ClusterVersionSucceeding=False/ClusterOperatorDegraded: Cluster operator ${name} is degraded`,
    );
  }

  canary(error) {
    return this.degraded(
      'ingress',
      `CanaryChecksSucceeding=False (CanaryChecksRepetitiveFailures: Get "https://canary-openshift-ingress-canary.${APPS}": ${error})`,
    );
  }

  machine(id, patch, ...conditions) {
    return this.onHub(
      'cluster.x-k8s.io/v1beta1',
      'Machine',
      `${PLANE}/oak-pool-${id}`,
      patch,
      ...conditions,
    );
  }

  node(id, patch, ...conditions) {
    return this.inGuest('v1', 'Node', `oak-pool-${id}`, patch, ...conditions);
  }

  worker(id) {
    const addresses = [{ type: 'InternalIP', address: '198.51.100.7' }];
    return this.machine(
      id,
      { status: { phase: 'Running', nodeRef: { name: `oak-pool-${id}` } } },
      'InfrastructureReady=True',
      'NodeHealthy=True',
    ).node(
      id,
      {
        status: {
          addresses,
          nodeInfo: { architecture: 'amd64', kubeletVersion: 'v1.33.6' },
        },
      },
      'Ready=True',
    );
  }

  /** One more worker is asked for. Its machine says `state`, or without one has booted and has not joined. */
  addMachine(state) {
    const waiting = this.nodePool.status.replicas + 1;
    return this.editPool({ spec: { replicas: Math.max(waiting, 2) } })
      .machine(
        'new',
        { status: { phase: state ? 'Provisioning' : 'Provisioned' } },
        `InfrastructureReady=${state ? `False/${state}` : 'True'}`,
        'NodeHealthy=False/WaitingForNodeRef',
      )
      .pool(
        'Ready=False/WaitingForAvailableMachines',
        'AllNodesHealthy=False/WaitingForNodeRef',
        state ? `AllMachinesReady=False/${state}` : 'AllMachinesReady=True',
      );
  }

  removeMachine(...conditions) {
    return this.machine(
      'b',
      {
        metadata: {
          deletionTimestamp: ago(this.minutes),
          finalizers: ['machine.cluster.x-k8s.io'],
        },
      },
      ...conditions,
    )
      .node('b', { spec: { unschedulable: true } })
      .editPool({ spec: { replicas: 1 }, status: { replicas: 1 } })
      .pool('AllNodesHealthy=False/Deleting');
  }

  plane(name, state) {
    return this.pod(
      'management',
      `${PLANE}/${/\d$/.test(name) ? name : `${name}-6d5f8b7c9d-x2k4q`}`,
      state,
    );
  }

  inside(path, state) {
    return this.pod('guest', `${path}-x2k4q`, state);
  }

  /** There are no workers, and the operators that need them show it. */
  withoutWorkers() {
    this.drop('Node', 'Machine').editPool({ status: { replicas: 0 } });
    FROM_PLANE.forEach(name =>
      this.operator(
        name,
        'Available=False/NoReplicas: Deployment does not have minimum availability.',
      ),
    );
    return this.says(
      `ClusterVersionSucceeding=False/ClusterOperatorsNotAvailable: Cluster operators ${FROM_PLANE.join(', ')} are not available`,
      'DataPlaneConnectionAvailable=Unknown/NoWorkerNodesAvailable',
    );
  }

  /** The cluster is new. Its install has come as far as the condition `next`, or without one as far as its workers. */
  installing(next) {
    const history = [
      { state: 'Partial', version: '4.20.8', startedTime: ago(this.minutes) },
    ];
    const metadata = { creationTimestamp: ago(this.minutes) };
    this.withoutWorkers()
      .edit({ metadata, status: { version: { history } } })
      .editPool({ metadata, status: { version: null, conditions: null } });
    this.version.status = { history };
    ON_WORKERS.forEach(name =>
      this.put('guest', CONFIG, 'ClusterOperator', name, {
        metadata,
        status: null,
      }),
    );
    const reached = next ? MILESTONES.indexOf(next) : MILESTONES.length;
    this.says(
      ...MILESTONES.map(
        (type, at) =>
          `${type}=${at < reached ? 'True' : 'False/WaitingForAvailable'}`,
      ),
    );
    if (!next) {
      return this.pool(
        'ReachedIgnitionEndpoint=False/ignitionNotReached',
        'Ready=False/WaitingForAvailableMachines',
      );
    }
    return this.edit({ status: { kubeconfig: null } })
      .says('ClusterVersionSucceeding=Unknown/StatusUnknown')
      .pool('AllMachinesReady=False/NotFound')
      .hubOnly();
  }

  /** The workers of an install have joined. */
  joined() {
    return this.worker('a')
      .worker('b')
      .editPool({ status: { replicas: 2 } })
      .pool(
        'Ready=True',
        'AllNodesHealthy=True',
        'ReachedIgnitionEndpoint=True',
      );
  }

  upgrading(to = '4.21.2') {
    const release = { version: to, image: image(to) };
    const history = [
      { ...release, state: 'Partial', startedTime: ago(this.minutes) },
      ...this.cluster.status.version.history,
    ];
    this.version.status = { desired: release, history };
    return this.edit({
      spec: { release: { image: release.image } },
      status: { version: { desired: release, history } },
    }).says('Progressing=True', 'ClusterVersionProgressing=True');
  }

  deleting() {
    return this.edit({ metadata: { deletionTimestamp: ago(this.minutes) } })
      .drop('NodePool', 'Machine')
      .hubOnly();
  }

  apiDown() {
    return this.says(
      'KubeAPIServerAvailable=False/WaitingForAvailable',
      'Available=False/WaitingForAvailable',
      'Degraded=True/UnavailableReplicas',
    ).hubOnly();
  }

  /** The operator refuses to go on, with a condition that its others repeat. */
  halted(text) {
    const message = text.slice(text.indexOf(': ') + 2);
    return this.says(
      text,
      `Progressing=False/Blocked: ${message}`,
      `ReconciliationSucceeded=False/ReconciliationError: ${message}`,
    );
  }
}

export const on = platform => new Story(platform);
