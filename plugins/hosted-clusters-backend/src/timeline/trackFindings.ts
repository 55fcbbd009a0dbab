import type { Finding, Health } from 'backstage-plugin-hosted-clusters-common';
import type { Entry, TrackedFinding } from './types';

/** A finding that is missed for less than this, as while evidence is fetched again, has not closed. */
const CLOSE_AFTER_MS = 10_000;

/** How long a replica that misses a finding is given to look for it, before one that sees it has its say again. */
const LOOK_MS = 60_000;

const WHO_FIXES: Record<Finding['fixableBy'], string> = {
  owner: 'You can fix this',
  administrator: 'An administrator can fix this',
  provider: "The cluster's provider causes this",
};

export interface Moment {
  name: string;
  now: Date;
  /** How long a finding must last, or stay away, before the owner is told. */
  notifyAfter: number;
  /** False when this replica has reported the same phase, status and causes before. It then opens no finding that another has closed. */
  isNews: boolean;
  /** Whether this replica has gathered the cluster's evidence since a time. Asking brings that about. */
  hasLookedSince(time: Date): boolean;
  /** The key of an entry by which the owner may have heard of this cause already. */
  toldAs(cause: string): string | undefined;
}

interface Step {
  tracked?: TrackedFinding;
  entries: Entry[];
}

/** True when nothing that this replica knows of the cluster is current. */
export const isCutOff = ({ stale, onlyGuestIsStale }: Health): boolean =>
  stale && !onlyGuestIsStale;

const lasted = (since: string, duration: number, now: Date): boolean =>
  now.getTime() - Date.parse(since) >= duration;

function present(
  finding: Finding,
  previous: TrackedFinding | undefined,
  { name, now, notifyAfter, isNews, toldAs }: Moment,
): Step {
  const isInQuestion =
    previous?.missingSince && !lasted(previous.missingSince, LOOK_MS, now);
  if (!isNews && (!previous || previous.closed || isInQuestion)) {
    return { tracked: previous, entries: [] };
  }
  const { cause, summary } = finding;
  const tracked: TrackedFinding = {
    cause,
    openedAt: previous?.openedAt ?? now.toISOString(),
    notified: previous?.notified,
  };
  const entries: Entry[] = [];
  if (!previous || previous.closed) {
    entries.push({
      event: { type: 'finding-opened', cause, message: summary },
    });
  }
  if (!tracked.notified && lasted(tracked.openedAt, notifyAfter, now)) {
    tracked.notified = true;
    entries.push({
      once: toldAs(cause),
      notice: {
        title: `Cluster ${name} needs attention`,
        description: `${summary} ${WHO_FIXES[finding.fixableBy]}: ${finding.remedy}`,
        severity: finding.severity === 'error' ? 'high' : 'normal',
      },
    });
  }
  return { tracked, entries };
}

function absent(
  previous: TrackedFinding,
  { name, now, notifyAfter, hasLookedSince }: Moment,
): Step {
  const { cause, notified, missingSince = now.toISOString() } = previous;
  // Some faults show only in evidence, which a replica that has just started, or did not find them, lacks.
  const hasLooked = previous.closed || hasLookedSince(new Date(missingSince));
  if (!hasLooked || !lasted(missingSince, CLOSE_AFTER_MS, now)) {
    return { tracked: { ...previous, missingSince }, entries: [] };
  }
  const entries: Entry[] = previous.closed
    ? []
    : [
        {
          event: {
            type: 'finding-closed',
            cause,
            message: `The finding ${cause} has cleared.`,
          },
        },
      ];
  if (!notified) {
    return { entries };
  }
  // It is remembered for a while, so that a fault which flaps is told once.
  if (!lasted(missingSince, notifyAfter, now)) {
    return { tracked: { ...previous, closed: true }, entries };
  }
  entries.push({
    notice: {
      title: `A fault on cluster ${name} has cleared`,
      description: `The finding ${cause} is gone.`,
      severity: 'normal',
    },
  });
  return { entries };
}

/** Opens and closes findings, one per cause, and says when their owner is to be told. */
export function trackFindings(
  previous: TrackedFinding[],
  health: Health,
  moment: Moment,
): { findings: TrackedFinding[]; entries: Entry[] } {
  if (isCutOff(health)) {
    return { findings: previous, entries: [] };
  }
  const faults = health.findings.filter(finding => finding.severity !== 'info');
  const current = faults.filter(
    (fault, index) =>
      faults.findIndex(other => other.cause === fault.cause) === index,
  );
  const missing = previous.filter(
    ({ cause }) => !current.some(fault => fault.cause === cause),
  );
  const steps = [
    // A fault that cannot be seen has not cleared.
    ...missing.map((tracked): Step =>
      health.status === 'unknown'
        ? { tracked, entries: [] }
        : absent(tracked, moment),
    ),
    ...current.map(fault =>
      present(
        fault,
        previous.find(({ cause }) => cause === fault.cause),
        moment,
      ),
    ),
  ];
  return {
    findings: steps
      .flatMap(step => step.tracked ?? [])
      .sort((a, b) => a.cause.localeCompare(b.cause)),
    entries: steps.flatMap(step => step.entries),
  };
}
