import type { FleetEntry } from '../fleet/types';
import type { TrackedFinding } from './types';

/** The keys of what diagnosis sees on the hub with or without workers: the control plane, and the cluster's spec. */
const NEEDS_NO_WORKERS = [
  /^management (crash|pull|unscheduled|unready|service|route) (?!virt-launcher|importer)/,
  /^management claim data-etcd-/,
  /^management condition (Available|Degraded|InfrastructureReady|(Etcd|KubeAPIServer)Available|Reconciliation\w+)$/,
  /^management condition (Valid(Proxy|OIDC|HostedControlPlane)?Configuration|ValidRelease\w+|PlatformCredentialsFound)$/,
];

/** An event's key does not say whether it is about a worker, so the keys beside it decide. */
function showsWithoutWorkers(shownBy: string[]): boolean {
  const objects = shownBy.filter(key => !key.startsWith('management event '));
  return (objects.length > 0 ? objects : shownBy).every(key =>
    NEEDS_NO_WORKERS.some(pattern => pattern.test(key)),
  );
}

/** Whether the cluster's own API answers. A guest's operators have a status only while it does. */
function answers({ cluster, health }: FleetEntry): boolean {
  const { stale, status, operators = [] } = health;
  return (
    !stale &&
    (cluster.kind !== 'hosted' ||
      status === 'healthy' ||
      operators.some(operator => operator.status !== 'unknown'))
  );
}

/** Whether a finding that diagnosis no longer reports has ended, and is not merely hidden. */
export function isSeenWell(
  { cause, shownBy, unseen = 0, hadEvidence }: TrackedFinding,
  entry: FleetEntry,
): boolean {
  const { cluster, health } = entry;
  const { phase, workers = 0, readyWorkers = 0 } = cluster;
  const { status, failing = [] } = health;
  const lacksWorkers =
    phase === 'sleeping' ||
    (phase !== 'provisioning' &&
      status === 'progressing' &&
      readyWorkers < workers);
  if (cause === 'cluster-unreachable') {
    return phase !== 'deleting' && answers(entry);
  }
  if (status === 'unknown' || phase === 'deleting') {
    return false;
  }
  if (!shownBy) {
    return status === 'healthy' && !lacksWorkers;
  }
  // A count without evidence leaves out the kinds that can never be listed.
  const seesAsMuch =
    (health.unseen?.length ?? 0) <= unseen || (!hadEvidence && answers(entry));
  return (
    (!lacksWorkers || showsWithoutWorkers(shownBy)) &&
    seesAsMuch &&
    ![`cause ${cause}`, ...shownBy].some(key => failing.includes(key))
  );
}
