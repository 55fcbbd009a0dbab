import { condition, override, stamp } from '../kube/conditions';
import { matchesLabels } from '../kube/matchesLabels';
import type { HubView } from './HubView';
import type { Agent, Machine, NodePool } from './objects';
import type { Simulation } from './Simulation';

const MACHINE_LABEL = 'agentMachineRef';
const CPU_NAMES: Record<string, string[]> = {
  amd64: ['x86_64'],
  arm64: ['arm64', 'aarch64'],
};

function agentOf(machine: Machine, hub: HubView): Agent | undefined {
  return hub.agents
    .all()
    .find(
      ({ metadata }) =>
        metadata.labels?.[MACHINE_LABEL] === machine.metadata.name,
    );
}

/** Gives a Machine a free, approved and matching Agent. False if there is none. */
export async function bindAgent(
  machine: Machine,
  pool: NodePool,
  { hub, cluster }: Simulation,
): Promise<boolean> {
  if (agentOf(machine, hub)) {
    return true;
  }
  const arch = pool.spec?.arch ?? 'amd64';
  const free = hub.agents
    .all()
    .find(
      agent =>
        agent.metadata.namespace ===
          cluster?.spec?.platform?.agent?.agentNamespace &&
        agent.spec?.approved &&
        !agent.spec.clusterDeploymentName &&
        (CPU_NAMES[arch] ?? [arch]).includes(
          agent.status?.inventory?.cpu?.architecture ?? 'x86_64',
        ) &&
        matchesLabels(agent, pool.spec?.platform?.agent?.agentLabelSelector),
    );
  if (free) {
    const { name, namespace } = machine.metadata;
    await setBinding(free, hub, name, {
      name: cluster?.metadata.name,
      namespace,
    });
  }
  return Boolean(free);
}

export async function releaseAgent(
  machine: Machine,
  hub: HubView,
): Promise<void> {
  const agent = agentOf(machine, hub);
  if (agent) {
    await setBinding(agent, hub, null, null);
  }
}

async function setBinding(
  agent: Agent,
  hub: HubView,
  machineName: string | null,
  clusterDeploymentName: object | null,
): Promise<void> {
  const changed = await hub.agents.patch(agent, {
    metadata: { labels: { [MACHINE_LABEL]: machineName } },
    spec: { clusterDeploymentName },
  });
  const conditions = override(changed.status?.conditions, [
    condition('Bound', !!machineName, machineName ? 'Bound' : 'Unbound'),
  ]);
  await hub.agents.setStatus(changed, stamp({ conditions }, changed.status));
}
