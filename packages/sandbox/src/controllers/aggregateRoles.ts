import { kinds } from '../kube/kinds';
import type { KubeClient } from '../kube/KubeClient';
import type { KubeObject } from '../kube/KubeObject';
import { type LabelSelector, matchesLabels } from '../kube/matchesLabels';
import { Mirror } from '../kube/Mirror';
import { type Loop, WorkQueue } from './WorkQueue';

interface ClusterRole extends KubeObject {
  aggregationRule?: { clusterRoleSelectors?: LabelSelector[] };
  rules?: object[] | null;
}

/** Fills in aggregated ClusterRoles. Without it, `view`, `edit` and `admin` grant nothing. */
export function aggregateRoles(client: KubeClient, loop: Loop): void {
  const roles = new Mirror<ClusterRole>(client, kinds.clusterRole, {
    signal: loop.signal,
    onChange: enqueue,
  });
  const queue = new WorkQueue(loop, async () => {
    const all = roles
      .all()
      .sort((a, b) => a.metadata.name.localeCompare(b.metadata.name));
    for (const role of all.filter(candidate => candidate.aggregationRule)) {
      const selectors = role.aggregationRule?.clusterRoleSelectors ?? [];
      const gathered = all
        .filter(other => other !== role)
        .filter(other => selectors.some(one => matchesLabels(other, one)))
        .flatMap(other => other.rules ?? []);
      const rules = [
        ...new Map(gathered.map(r => [JSON.stringify(r), r])).values(),
      ];
      if (JSON.stringify(rules) !== JSON.stringify(role.rules ?? [])) {
        await client.patch(role, { rules });
      }
    }
  });
  function enqueue(): void {
    queue.add('role aggregation');
  }
}
