// The objects that writeDump.mts repeats. It replaces ID in each copy.
export const ID = 'zzidzz';

const CREATED = '2026-01-15T10:00:00Z';
const IMAGE = `registry.example.com/release@sha256:${'0123abcd'.repeat(8)}`;

const metadata = (name: string, namespace: string): object => ({
  creationTimestamp: CREATED,
  name,
  namespace,
  resourceVersion: '48211',
  uid: `6f1c2a90-7d3e-4b58-9c01-${ID}`,
});

const condition = (type: string, status: string, reason?: string): object => ({
  lastTransitionTime: CREATED,
  ...(reason && { reason }),
  status,
  type,
});

export const hostedCluster = {
  apiVersion: 'hypershift.openshift.io/v1beta1',
  kind: 'HostedCluster',
  metadata: metadata('cedar', 'clusters'),
  spec: { platform: { type: 'KubeVirt' }, release: { image: IMAGE } },
  status: {
    conditions: [
      condition('Available', 'False', 'WaitingForAvailable'),
      condition('EtcdAvailable', 'False', 'EtcdWaitingForQuorum'),
    ],
  },
};

export const pendingClaim = {
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata: {
    ...metadata('data-etcd-0', 'clusters-cedar'),
    labels: { app: 'etcd' },
  },
  spec: { accessModes: ['ReadWriteOnce'] },
  status: { phase: 'Pending' },
};

const CONTAINERS = ['server', 'proxy', 'metrics'];
const VOLUMES = ['config', 'serving-cert', 'client-ca', 'kubeconfig', 'audit'];

const container = (name: string): object => ({
  args: VOLUMES.map(volume => `--${volume}=/etc/kubernetes/${volume}/current`),
  env: VOLUMES.map(volume => ({
    name: volume.toUpperCase(),
    value: `/etc/kubernetes/${volume}`,
  })),
  image: IMAGE,
  imagePullPolicy: 'IfNotPresent',
  name,
  readinessProbe: {
    httpGet: { path: '/readyz', port: 8443, scheme: 'HTTPS' },
    periodSeconds: 10,
  },
  resources: { requests: { cpu: '10m', memory: '50Mi' } },
  volumeMounts: VOLUMES.map(volume => ({
    mountPath: `/etc/kubernetes/${volume}`,
    name: volume,
  })),
});

export const pod = (
  namespace: string,
): { kind: string; [key: string]: unknown } => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { ...metadata(`web-${ID}`, namespace), labels: { app: 'web' } },
  spec: {
    containers: CONTAINERS.map(container),
    nodeName: 'worker-0',
    volumes: VOLUMES.map(name => ({
      name,
      secret: { defaultMode: 416, secretName: name },
    })),
  },
  status: {
    conditions: ['Initialized', 'Ready', 'ContainersReady', 'PodScheduled'].map(
      type => condition(type, 'True'),
    ),
    containerStatuses: CONTAINERS.map(name => ({
      containerID: `cri-o://${ID.repeat(5)}`,
      image: IMAGE,
      imageID: IMAGE,
      name,
      ready: true,
      restartCount: 0,
      state: { running: { startedAt: CREATED } },
    })),
    phase: 'Running',
  },
});

export const event = {
  apiVersion: 'v1',
  count: 3,
  firstTimestamp: CREATED,
  involvedObject: {
    apiVersion: 'v1',
    kind: 'Pod',
    name: `web-${ID}`,
    namespace: 'clusters-cedar',
  },
  kind: 'Event',
  lastTimestamp: CREATED,
  message: 'Readiness probe failed: HTTP probe failed with statuscode: 500',
  metadata: metadata(`web-${ID}.17f2`, 'clusters-cedar'),
  reason: 'Unhealthy',
  source: { component: 'kubelet', host: 'worker-0' },
  type: 'Warning',
};

export const configMap = {
  apiVersion: 'v1',
  data: {
    'ca-bundle.crt': `${ID}${'MIIDdzCCAl+gAwIBAgIE'.repeat(3)}\n`.repeat(300),
  },
  kind: 'ConfigMap',
  metadata: metadata(`bundle-${ID}`, 'clusters-cedar'),
};
