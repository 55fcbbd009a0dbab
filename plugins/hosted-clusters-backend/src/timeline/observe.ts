import type { Cluster, Phase } from 'backstage-plugin-hosted-clusters-common';
import type { FleetEntry } from '../fleet/types';
import { isCutOff, type Moment, trackFindings } from './trackFindings';
import type { Entry, Notice, Observation } from './types';

export const READY = 'ready';

function readyNotice({ id, version, expiresAt }: Cluster): Notice {
  const runs = version ? `It runs OpenShift ${version}.` : 'It is running.';
  return {
    title: `Cluster ${id} is ready`,
    description: expiresAt ? `${runs} It expires at ${expiresAt}.` : runs,
    severity: 'normal',
  };
}

/** A cluster never returns to provisioning, nor from deleting. */
const goesBack = (from: Phase, to: Phase): boolean =>
  from !== to && (to === 'provisioning' || from === 'deleting');

/** What this replica can vouch for. Another one, with newer data, may have written `previous`. */
function stateOf(
  previous: Observation | undefined,
  { cluster, health }: FleetEntry,
  isNews: boolean,
): Pick<Observation, 'phase' | 'status'> {
  if (!previous) {
    return cluster;
  }
  if (!isNews || goesBack(previous.phase, cluster.phase)) {
    return previous;
  }
  return isCutOff(health) ? { ...previous, status: cluster.status } : cluster;
}

/** Compares a cluster with what the timeline last said of it, and gives what is to be said now. */
export function observe(
  previous: Observation | undefined,
  entry: FleetEntry,
  options: Omit<Moment, 'name'>,
): { next: Observation; entries: Entry[] } {
  const { cluster, health } = entry;
  const { phase, status } = stateOf(previous, entry, options.isNews);
  const entries: Entry[] = [];
  if (phase !== previous?.phase) {
    const event = {
      type: 'phase',
      phase,
      status,
      message: `The cluster is ${phase}.`,
    };
    const becameReady =
      previous?.phase === 'provisioning' && phase !== 'deleting';
    entries.push(
      becameReady
        ? { event, once: READY, notice: readyNotice(cluster) }
        : { event },
    );
  } else if (status !== previous.status) {
    entries.push({
      event: {
        type: 'status',
        phase,
        status,
        message: `Its status is ${status}.`,
      },
    });
  }
  const tracked = trackFindings(previous?.findings ?? [], health, {
    ...options,
    name: cluster.name,
  });
  return {
    next: { phase, status, findings: tracked.findings },
    entries: [...entries, ...tracked.entries],
  };
}

/** True when the passing of time alone can add to the timeline. */
export function awaitsTime({ findings }: Observation): boolean {
  return findings.some(finding => !finding.notified || finding.missingSince);
}
