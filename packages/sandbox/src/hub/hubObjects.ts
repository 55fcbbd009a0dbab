import { condition } from '../kube/conditions';
import { kinds } from '../kube/kinds';
import type { KubeObject } from '../kube/KubeObject';
import {
  NEWEST_MINOR,
  OLDEST_MINOR,
  RELEASE_IMAGES,
} from '../operator/Release';
import { deployment } from './deployment';
import { readyNode } from './readyNode';

export const CLUSTERS_NAMESPACE = 'clusters';
export const SHARED_PULL_SECRET = 'shared-pull-secret';
export const APPS_DOMAIN = 'apps.hub.example.com';

const FREE_AGENTS = { x86_64: 24, arm64: 12 };

function times<T>(length: number, make: (index: number) => T): T[] {
  return Array.from({ length }, (_, index) => make(index));
}

function namespace(name: string): KubeObject {
  return { ...kinds.namespace, metadata: { name } };
}

/** A healthy HyperShift installation on three roomy amd64 nodes, with no hosted cluster. */
export function hubObjects(): KubeObject[] {
  const versions = times(
    NEWEST_MINOR - OLDEST_MINOR + 1,
    index => `4.${NEWEST_MINOR - index}`,
  );
  const auths = { 'quay.io': { auth: btoa('sandbox:not-a-real-password') } };
  return [
    ...[CLUSTERS_NAMESPACE, 'hypershift', 'openshift-ingress-operator'].map(
      namespace,
    ),
    ...times(3, hubNode),
    deployment('operator', 'hypershift'),
    {
      ...kinds.configMap,
      metadata: {
        name: 'supported-versions',
        namespace: 'hypershift',
        labels: { 'hypershift.openshift.io/supported-versions': 'true' },
      },
      data: { 'supported-versions': JSON.stringify({ versions }) },
    },
    {
      ...kinds.secret,
      metadata: { name: SHARED_PULL_SECRET, namespace: CLUSTERS_NAMESPACE },
      type: 'kubernetes.io/dockerconfigjson',
      data: { '.dockerconfigjson': btoa(JSON.stringify({ auths })) },
    },
    {
      ...kinds.storageClass,
      metadata: {
        name: 'standard',
        annotations: { 'storageclass.kubernetes.io/is-default-class': 'true' },
      },
      provisioner: 'csi.example.com',
    },
    ...networking(),
    ...RELEASE_IMAGES.map(clusterImageSet),
  ];
}

/** The namespace `agents`, with free and approved hosts of both architectures. */
export function agentObjects(): KubeObject[] {
  return [
    namespace('agents'),
    ...Object.entries(FREE_AGENTS).flatMap(([architecture, count]) =>
      times(count, index => agent(architecture, index)),
    ),
  ];
}

function hubNode(index: number): KubeObject {
  return readyNode(`hub-${index}`, {
    labels: {
      'node-role.kubernetes.io/worker': '',
      'kubevirt.io/schedulable': 'true',
    },
    allocatable: {
      cpu: '256',
      memory: '2Ti',
      pods: '2500',
      'devices.kubevirt.io/kvm': '1k',
    },
  });
}

function networking(): KubeObject[] {
  const networks = {
    networkType: 'OVNKubernetes',
    clusterNetwork: [{ cidr: '10.128.0.0/14', hostPrefix: 23 }],
    serviceNetwork: ['172.30.0.0/16'],
  };
  const metadata = { name: 'cluster' };
  return [
    { ...kinds.networkConfig, metadata, spec: networks, status: networks },
    { ...kinds.ingressConfig, metadata, spec: { domain: APPS_DOMAIN } },
    {
      ...kinds.ingressController,
      metadata: { name: 'default', namespace: 'openshift-ingress-operator' },
      spec: { routeAdmission: { wildcardPolicy: 'WildcardsAllowed' } },
      status: { domain: APPS_DOMAIN },
    },
  ];
}

function clusterImageSet(releaseImage: string): KubeObject {
  const [, tag] = releaseImage.split(':');
  return {
    ...kinds.clusterImageSet,
    metadata: {
      name: `img${tag.replace('_', '-')}`,
      labels: { visible: 'true', channel: 'stable' },
    },
    spec: { releaseImage },
  };
}

function agent(architecture: string, index: number): KubeObject {
  const name = `${architecture.replace('_', '-')}-${index}`;
  return {
    ...kinds.agent,
    metadata: {
      name,
      namespace: 'agents',
      labels: {
        'inventory.agent-install.openshift.io/cpu-architecture': architecture,
      },
    },
    spec: { approved: true, hostname: `${name}.example.com` },
    status: {
      inventory: { cpu: { architecture, count: 16 } },
      conditions: [
        condition('Connected', true, 'AgentIsConnected'),
        condition('Validated', true, 'ValidationsPassing'),
        condition('Bound', false, 'Unbound'),
      ],
    },
  };
}
