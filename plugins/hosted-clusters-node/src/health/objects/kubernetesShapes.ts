import { conditions, message } from './conditions';
import { tolerations } from './hypershiftShapes';

const terminated = {
  exitCode: 'number',
  reason: 'text',
  message,
  finishedAt: 'text',
} as const;

const containerStatuses = [
  {
    name: 'text',
    image: 'text',
    ready: 'flag',
    restartCount: 'number',
    state: { waiting: { reason: 'text', message }, terminated },
    lastState: { terminated },
  },
] as const;

export const pod = {
  spec: {
    nodeName: 'text',
    nodeSelector: 'map',
    tolerations,
    affinity: {
      nodeAffinity: {
        requiredDuringSchedulingIgnoredDuringExecution: {
          nodeSelectorTerms: [
            {
              matchExpressions: [
                { key: 'text', operator: 'text', values: ['text'] },
              ],
            },
          ],
        },
      },
    },
    containers: [{ name: 'text', resources: { limits: { memory: 'text' } } }],
  },
  status: {
    phase: 'text',
    reason: 'text',
    message,
    conditions: conditions(/^(Ready|PodScheduled)$/),
    containerStatuses,
    initContainerStatuses: containerStatuses,
  },
} as const;

export const workload = {
  spec: { replicas: 'number' },
  status: {
    readyReplicas: 'number',
    availableReplicas: 'number',
    unavailableReplicas: 'number',
    desiredNumberScheduled: 'number',
    numberReady: 'number',
    conditions: conditions(/^(Available|ReplicaFailure)$/),
  },
} as const;

export const node = {
  spec: {
    unschedulable: 'flag',
    taints: [{ key: 'text', value: 'text', effect: 'text' }],
  },
  status: {
    addresses: [{ type: 'text', address: 'text' }],
    nodeInfo: { architecture: 'text', kubeletVersion: 'text' },
    conditions: conditions(/^(Ready|NetworkUnavailable|\w+Pressure)$/),
  },
} as const;

const reference = {
  kind: 'text',
  name: 'text',
  namespace: 'text',
  uid: 'text',
} as const;

/** Both the core Event and that of events.k8s.io. */
export const event = {
  type: 'text',
  reason: 'text',
  message,
  note: message,
  involvedObject: reference,
  regarding: reference,
  firstTimestamp: 'text',
  lastTimestamp: 'text',
  deprecatedLastTimestamp: 'text',
  eventTime: 'text',
  series: { lastObservedTime: 'text' },
} as const;

export const claim = {
  spec: { storageClassName: 'text' },
  status: { phase: 'text' },
} as const;

export const service = {
  spec: { type: 'text' },
  status: { loadBalancer: { ingress: [{ ip: 'text', hostname: 'text' }] } },
} as const;

const serviceReference = { namespace: 'text', name: 'text' } as const;

export const apiService = {
  spec: { group: 'text', service: serviceReference },
  status: { conditions: conditions() },
} as const;

export const webhookConfiguration = {
  webhooks: [
    {
      name: 'text',
      failurePolicy: 'text',
      clientConfig: { service: serviceReference },
    },
  ],
} as const;

export const signingRequest = {
  spec: { signerName: 'text', username: 'text' },
  status: { conditions: conditions() },
} as const;

export const disruptionBudget = {
  status: {
    disruptionsAllowed: 'number',
    currentHealthy: 'number',
    desiredHealthy: 'number',
    expectedPods: 'number',
  },
} as const;
