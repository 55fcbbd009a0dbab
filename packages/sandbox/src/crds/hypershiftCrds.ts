import { kinds } from '../kube/kinds';
import { ANY_OBJECT, conditionColumns, shortCrd } from './shortCrd';

const STRING = { type: 'string' };
const RELEASE = {
  type: 'object',
  required: ['image'],
  properties: { image: STRING },
};

function immutable(schema: object): object {
  const rule = { rule: 'self == oldSelf', message: 'is immutable' };
  return { ...schema, 'x-kubernetes-validations': [rule] };
}

const PLATFORM = { ...ANY_OBJECT, properties: { type: immutable(STRING) } };

const hostedCluster = shortCrd(kinds.hostedCluster, 'Namespaced', {
  shortNames: ['hc', 'hcs'],
  columns: {
    Version: '.status.version.history[?(@.state=="Completed")].version',
    Progress: '.status.version.history[0].state',
    ...conditionColumns('Available', 'Progressing'),
    Message: '.status.conditions[?(@.type=="Available")].message',
  },
  spec: {
    ...ANY_OBJECT,
    properties: {
      release: RELEASE,
      platform: PLATFORM,
      infraID: immutable(STRING),
      pausedUntil: STRING,
      services: { type: 'array', items: ANY_OBJECT },
      networking: {
        ...ANY_OBJECT,
        default: {
          networkType: 'OVNKubernetes',
          clusterNetwork: [{ cidr: '10.132.0.0/14' }],
          serviceNetwork: [{ cidr: '172.31.0.0/16' }],
        },
      },
      etcd: {
        ...ANY_OBJECT,
        default: {
          managementType: 'Managed',
          managed: {
            storage: {
              type: 'PersistentVolume',
              persistentVolume: { size: '8Gi' },
            },
          },
        },
      },
    },
  },
});

const nodePool = shortCrd(kinds.nodePool, 'Namespaced', {
  shortNames: ['np', 'nps'],
  columns: {
    Cluster: '.spec.clusterName',
    Desired: '.spec.replicas',
    Current: '.status.replicas',
    Version: '.status.version',
  },
  spec: {
    ...ANY_OBJECT,
    required: ['clusterName'],
    properties: {
      clusterName: immutable(STRING),
      release: RELEASE,
      platform: PLATFORM,
      arch: immutable({ ...STRING, default: 'amd64' }),
      pausedUntil: STRING,
      replicas: { type: 'integer' },
      autoScaling: ANY_OBJECT,
    },
    'x-kubernetes-validations': [
      {
        rule: '!has(self.replicas) || !has(self.autoScaling)',
        message: 'replicas and autoScaling exclude each other',
      },
    ],
  },
});

/** As lenient as the oldest real CRDs: a Managed etcd needs no `managed` block. */
export const hypershiftCrds = [
  hostedCluster,
  nodePool,
  shortCrd(kinds.controlPlane, 'Namespaced', { shortNames: ['hcp', 'hcps'] }),
  shortCrd(kinds.component, 'Namespaced', {
    shortNames: ['cpc', 'cpcs'],
    columns: { Version: '.status.version', ...conditionColumns('Available') },
  }),
];
