import { deployment } from '../hub/deployment';
import { readyNode } from '../hub/readyNode';
import { condition, timestamp } from '../kube/conditions';
import { kinds } from '../kube/kinds';
import type { KubeObject } from '../kube/KubeObject';
import type { Exhibit } from './Exhibit';
import { warningEvent } from './warningEvent';

const WORKLOAD = 'antrea-controller-horizontal-autoscaler';
const NAMESPACE = 'kube-system';
const UNSCHEDULABLE =
  '0/2 nodes are available: 2 node(s) had untolerated taint {kubernetes.io/arch: arm64}.';

/** A GKE cluster of Arm nodes, on which one of the provider's pods lacks the toleration. A small amd64 pool heals it. */
export const armCluster: Exhibit = {
  name: 'gke-arm',
  summary: 'a system pod does not tolerate the arm64 taint',
  configKey: 'attached',
  objects(isHealed) {
    const armNodes = [node('arm64', 0), node('arm64', 1)];
    const smallPool = node('amd64', 0);
    const stuck = pod(undefined);
    const warning = {
      reason: 'FailedScheduling',
      message: UNSCHEDULABLE,
      since: timestamp(90),
    };
    return [
      { ...kinds.namespace, metadata: { name: NAMESPACE } },
      ...armNodes,
      deployment('kube-dns', NAMESPACE),
      deployment(WORKLOAD, NAMESPACE, {
        isAvailable: isHealed,
        labels: { 'addonmanager.kubernetes.io/mode': 'Reconcile' },
      }),
      ...(isHealed
        ? [smallPool, pod(smallPool.metadata.name)]
        : [stuck, warningEvent(stuck, warning)]),
    ];
  },
};

function node(arch: string, index: number): KubeObject {
  const taint = {
    key: 'kubernetes.io/arch',
    value: arch,
    effect: 'NoSchedule',
  };
  return readyNode(`gke-arm-${arch}-pool-${index}`, {
    arch,
    kubeletVersion: 'v1.33.6-gke.1000',
    labels: { 'cloud.google.com/gke-nodepool': `${arch}-pool` },
    spec: { taints: arch === 'arm64' ? [taint] : [] },
  });
}

function pod(nodeName: string | undefined): KubeObject {
  return {
    ...kinds.pod,
    metadata: {
      name: `${WORKLOAD}-7c9d6d5f8b-k4qx2`,
      namespace: NAMESPACE,
      labels: { app: WORKLOAD },
    },
    spec: {
      nodeName,
      containers: [
        { name: 'autoscaler', image: 'registry.example.com/autoscaler' },
      ],
    },
    status: {
      phase: nodeName ? 'Running' : 'Pending',
      conditions: nodeName
        ? [condition('PodScheduled', true), condition('Ready', true)]
        : [condition('PodScheduled', false, 'Unschedulable', UNSCHEDULABLE)],
    },
  };
}
