import { hubCrds, managedClusterCrd } from '../crds/hubCrds';
import { hubObjects } from '../hub/hubObjects';
import { timestamp } from '../kube/conditions';
import { kinds } from '../kube/kinds';
import type { KubeObject } from '../kube/KubeObject';
import type { Exhibit } from './Exhibit';
import { warningEvent } from './warningEvent';

/** A hub whose engine cannot uninstall, because it looks for ManagedClusters and that API is not served. */
export const retiringHub: Exhibit = {
  name: 'retiring',
  summary: 'an uninstall waits on an API that is not served',
  configKey: 'hubs',
  objects: isHealed => [
    ...hubCrds(),
    ...hubObjects(),
    ...(isHealed ? [managedClusterCrd()] : stalledEngine()),
  ],
};

function stalledEngine(): KubeObject[] {
  const since = timestamp(90);
  const engine = {
    ...kinds.engine,
    metadata: {
      name: 'multiclusterengine',
      deletionTimestamp: since,
      finalizers: ['finalizer.multicluster.openshift.io'],
    },
    spec: { targetNamespace: 'multicluster-engine' },
    status: { phase: 'Uninstalling' },
  };
  const { kind, apiVersion } = kinds.managedCluster;
  const message = `no matches for kind "${kind}" in version "${apiVersion}"`;
  return [
    engine,
    warningEvent(engine, { reason: 'ReconcileError', message, since }),
  ];
}
