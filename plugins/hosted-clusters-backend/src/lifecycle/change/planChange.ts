import {
  formatDuration,
  type ClusterChange,
  type PreflightFinding,
} from 'backstage-plugin-hosted-clusters-common';
import {
  releaseVersions,
  type ClusterRecord,
  type Profile,
} from 'backstage-plugin-hosted-clusters-node';
import type { HostedEntry, Hub } from '../../fleet/types';
import type { Planner } from '../../planning';
import { refusal } from '../errors';
import { expiryRecord } from '../expiry/expiryRecord';
import type { Patch } from '../patchLive';
import { largest, mainPool } from '../pools';
import { checkUpgrade } from './checkUpgrade';
import { checkCron } from './sleepSchedule';

/** A change, and the live cluster that it is to be made to. */
export interface Situation {
  change: ClusterChange;
  entry: HostedEntry;
  record: ClusterRecord;
  hub: Hub;
  profile?: Profile;
  planner: Planner;
  now: Date;
}

/** What one field of a change comes to. */
interface Step extends Pick<Patch, 'record' | 'spec'> {
  findings?: PreflightFinding[];
  pools?: ClusterRecord['poolChange'];
  /** For the timeline. */
  said?: string;
}

const refuse = (field: string, message: string): Step => ({
  findings: [refusal(field, message)],
});

const withoutProfile = ({ entry }: Situation): string =>
  entry.cluster.profile
    ? `Its profile, ${entry.cluster.profile}, is no longer configured`
    : 'The cluster was not made through the portal';

function scale({
  change: { workers, sleeping },
  entry,
  record,
  hub,
  profile,
  planner,
}: Situation): Step {
  if (workers === undefined) {
    return {};
  }
  if (entry.cluster.profile && !profile?.allowedFields.includes('workers')) {
    return refuse(
      'workers',
      `Profile ${entry.cluster.profile} does not let you set the number of workers.`,
    );
  }
  if (sleeping ?? record.sleeping) {
    return refuse(
      'workers',
      'A sleeping cluster has no workers. Wake it to scale it; one request can do both.',
    );
  }
  if (!mainPool(entry.hostedCluster, entry.nodePools)) {
    return refuse(
      'workers',
      `The cluster has ${entry.nodePools.length} node pools, and none has its name. Scale the pool that you mean on the hub.`,
    );
  }
  if (typeof workers !== 'number' && workers.min === 0) {
    return refuse(
      'workers.min',
      'Autoscaling keeps at least one worker, since the cluster runs its own routers and DNS on them. To have none, put it to sleep.',
    );
  }
  return {
    findings: planner.checkScale({
      profile,
      hub,
      entry,
      workers: largest(workers),
    }),
    pools: { workers },
    said:
      typeof workers === 'number'
        ? `Scaled to ${workers} workers.`
        : `Set to autoscale from ${workers.min} to ${workers.max} workers.`,
  };
}

function upgrade(situation: Situation): Step {
  const { change, entry, record, hub, profile, planner } = situation;
  if (change.version === undefined) {
    return {};
  }
  if (!profile) {
    return refuse(
      'version',
      `${withoutProfile(situation)}, so no versions are offered for it.`,
    );
  }
  const release = planner.resolveVersion(
    profile,
    hub,
    change.version,
    entry.cluster.arch ?? 'amd64',
  );
  if ('severity' in release) {
    return { findings: [release] };
  }
  if (
    release.image === entry.hostedCluster.spec?.release?.image ||
    release.version === releaseVersions(entry.hostedCluster).desired
  ) {
    return {};
  }
  const obstacle =
    checkUpgrade(entry.hostedCluster, release.version) ??
    (record.poolChange?.image &&
      'Its workers are still to follow the last upgrade. Wait for that to finish.') ??
    ((change.sleeping ?? record.sleeping)
      ? 'An upgrade needs workers. Wake the cluster first.'
      : undefined);
  return obstacle
    ? refuse('version', obstacle)
    : {
        spec: { release: { image: release.image } },
        pools: { image: release.image },
        said: `Upgrade to ${release.version} begun.`,
      };
}

function extend(situation: Situation): Step {
  const {
    change: { lifetime },
    profile,
    now,
  } = situation;
  if (lifetime === undefined) {
    return {};
  }
  if (!profile) {
    return refuse(
      'lifetime',
      `${withoutProfile(situation)}, so it cannot be given a lifetime.`,
    );
  }
  if (
    profile.limits.lifetime !== undefined &&
    lifetime > profile.limits.lifetime
  ) {
    return refuse(
      'lifetime',
      `Profile ${profile.name} allows at most ${formatDuration(profile.limits.lifetime)} from now.`,
    );
  }
  return {
    record: expiryRecord(lifetime, now),
    said: `Lifetime set to ${formatDuration(lifetime)} from now.`,
  };
}

/** Why a cluster cannot lose its workers now, if so. */
export function checkSleep(
  { hostedCluster, cluster }: HostedEntry,
  record: ClusterRecord,
): string | undefined {
  const { current, desired } = releaseVersions(hostedCluster);
  if (cluster.phase === 'provisioning') {
    return 'The cluster needs its workers to finish installing. Put it to sleep once it is running.';
  }
  return record.poolChange?.image || (desired && desired !== current)
    ? 'The cluster needs its workers to finish upgrading. Put it to sleep after that.'
    : undefined;
}

function sleep({ change: { sleeping }, entry, record }: Situation): Step {
  if (sleeping === undefined || sleeping === record.sleeping) {
    return {};
  }
  const obstacle = sleeping && checkSleep(entry, record);
  return obstacle
    ? refuse('sleeping', obstacle)
    : {
        record: { sleeping: sleeping ? 'true' : null },
        pools: { sleeping },
        said: sleeping ? 'Put to sleep.' : 'Woken.',
      };
}

function schedule({ change: { sleepSchedule }, now }: Situation): Step {
  if (!sleepSchedule) {
    return sleepSchedule === null
      ? { record: { sleepSchedule: null }, said: 'Sleep schedule removed.' }
      : {};
  }
  const { timeZone } = sleepSchedule;
  return {
    findings: (['sleep', 'wake'] as const).flatMap(key => {
      const problem = checkCron(sleepSchedule[key], timeZone, now);
      return problem ? refusal(`sleepSchedule.${key}`, problem) : [];
    }),
    record: {
      sleepSchedule: { ...sleepSchedule, appliedAt: now.toISOString() },
    },
    said: `Set to sleep at "${sleepSchedule.sleep}" and wake at "${sleepSchedule.wake}", ${timeZone} time.`,
  };
}

function protect({ change, record }: Situation): Step {
  if (change.protected === undefined || change.protected === record.protected) {
    return {};
  }
  return {
    record: {
      protected: change.protected ? 'true' : null,
      expiryWarning: null,
    },
    said: change.protected ? 'Protected.' : 'Protection removed.',
  };
}

function transfer({ change: { owner }, record, profile }: Situation): Step {
  if (owner === undefined || owner === record.owner) {
    return {};
  }
  if (profile?.allowedOwners && !profile.allowedOwners.includes(owner)) {
    return refuse('owner', `${owner} may not use profile ${profile.name}.`);
  }
  // The new owner has had no warning of the expiry.
  return {
    record: {
      owner,
      expiryWarning: null,
      revocationPending: record.owner ? 'true' : undefined,
    },
    said: `Given to ${owner}.`,
  };
}

/**
 * Turns a change into one patch of the HostedCluster, so that it happens wholly or not at all. What the node pools
 * are to be given is written in that patch too, and carried out from there.
 */
export function planChange(situation: Situation): {
  findings: PreflightFinding[];
  patch?: Patch;
  said: string;
} {
  const steps = [
    scale,
    upgrade,
    sleep,
    schedule,
    protect,
    transfer,
    extend,
  ].map(step => step(situation));
  const merged = (key: 'record' | 'spec' | 'pools'): object =>
    Object.assign({}, ...steps.map(step => step[key]));
  const said = steps.flatMap(step => step.said ?? []).join(' ');
  const poolChange = steps.some(step => step.pools)
    ? { ...situation.record.poolChange, ...merged('pools') }
    : undefined;
  return {
    findings: steps.flatMap(step => step.findings ?? []),
    patch: said
      ? { record: { ...merged('record'), poolChange }, spec: merged('spec') }
      : undefined,
    said,
  };
}
