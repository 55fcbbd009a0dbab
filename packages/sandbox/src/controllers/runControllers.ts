import type { KubeClient } from '../kube/KubeClient';
import { aggregateRoles } from './aggregateRoles';
import { collectGarbage } from './collectGarbage';
import { finalizeNamespaces } from './finalizeNamespaces';
import type { Loop } from './WorkQueue';

/** The parts of kube-controller-manager that the portal relies on. They run until `loop.signal` aborts. */
export function runControllers(client: KubeClient, loop: Loop): void {
  aggregateRoles(client, loop);
  finalizeNamespaces(client, loop);
  collectGarbage(client, loop);
}
