import type { Finding } from 'backstage-plugin-hosted-clusters-common';
import uniqBy from 'lodash/uniqBy';
import type { FleetEntry } from '../fleet/types';
import { faultBegan, faultEnded, isForAdministrators } from './faultNotices';
import { isSeenWell } from './isSeenWell';
import type { Entry, TrackedFinding } from './types';

/** A finding that is missed for less than this, as while evidence is fetched again, has not closed. */
const CLOSE_AFTER_MS = 10_000;

/** A fault that nothing explains is often named once the evidence is in, or is what a healed fault leaves for a while. */
const UNEXPLAINED_WAITS_MS = { usually: 30_000, afterAHeal: 5 * 60_000 };

export interface TrackingOptions {
  now: Date;
  /** How long a finding must last, or stay away, before anybody is told. */
  notifyAfter: number;
  /** An owner among them is not told twice. */
  administrators?: string[];
  /** Whether this replica has gathered the cluster's evidence since a time. Asking brings that about. */
  hasLookedSince(time: Date): boolean;
}

interface Step {
  tracked?: TrackedFinding;
  entries: Entry[];
}

const lasted = (since: string, duration: number, now: Date): boolean =>
  now.getTime() - Date.parse(since) >= duration;

const rises = (
  from: TrackedFinding['severity'],
  to: Finding['severity'],
): boolean => from === 'warning' && to === 'error';

function firstSight(
  { cause }: Finding,
  now: Date,
  followsAHeal: boolean,
): TrackedFinding {
  const wait =
    cause === 'unknown'
      ? UNEXPLAINED_WAITS_MS[followsAHeal ? 'afterAHeal' : 'usually']
      : 0;
  return {
    cause,
    openedAt: now.toISOString(),
    recordAt: new Date(now.getTime() + wait).toISOString(),
  };
}

/** A new owner has heard nothing of a finding. */
function forOwner(tracked: TrackedFinding, owner: string): TrackedFinding {
  const { notified, notifiedOwner = owner, ...rest } = tracked;
  return notified && notifiedOwner === owner
    ? { ...rest, notified, notifiedOwner }
    : rest;
}

const hearsAsAdministrator = (
  { escalated }: TrackedFinding,
  { cluster: { owner = '' } }: FleetEntry,
  { administrators = [] }: TrackingOptions,
): boolean => Boolean(escalated) && administrators.includes(owner);

/** The first count with evidence stands. Evidence is dropped after an outage or a heal, which would lower a later one. */
function countUnseen(
  { unseen, hadEvidence, openedAt }: TrackedFinding,
  { health }: FleetEntry,
  { hasLookedSince }: TrackingOptions,
): Pick<TrackedFinding, 'unseen' | 'hadEvidence'> {
  if (hadEvidence) {
    return { unseen, hadEvidence };
  }
  const count = health.unseen?.length ?? 0;
  return !health.stale && hasLookedSince(new Date(openedAt))
    ? { unseen: count, hadEvidence: true }
    : { unseen: Math.min(unseen ?? Infinity, count) };
}

function present(
  finding: Finding,
  previous: TrackedFinding,
  entry: FleetEntry,
  options: TrackingOptions,
): Step {
  const { now, notifyAfter } = options;
  const { cause, severity, fixableBy, summary, remedy, shownBy = [] } = finding;
  const { recordAt, closed, missingSince: _, ...rest } = previous;
  if (recordAt && !lasted(recordAt, 0, now)) {
    return { tracked: previous, entries: [] };
  }
  const {
    publishedAs = previous.severity,
    notifiedAs = previous.notified || previous.escalated
      ? previous.severity
      : undefined,
  } = previous;
  const opens = Boolean(recordAt ?? closed) || rises(publishedAs, severity);
  const tracked: TrackedFinding = {
    ...rest,
    severity,
    publishedAs: opens ? severity : (publishedAs ?? severity),
    notifiedAs,
    fixableBy,
    summary: opens ? summary : (rest.summary ?? summary),
    shownBy,
    hidden: undefined,
    ...countUnseen(previous, entry, options),
  };
  const entries: Entry[] = opens
    ? [
        {
          event: { type: 'finding-opened', cause, message: summary },
          finding: { severity, fixableBy, remedy },
        },
      ]
    : [];
  if (!lasted(tracked.openedAt, notifyAfter, now)) {
    return { tracked, entries };
  }
  const isWorse = rises(notifiedAs, severity);
  tracked.notifiedAs = isWorse ? severity : (notifiedAs ?? severity);
  if (
    (!tracked.escalated || isWorse) &&
    isForAdministrators(entry.cluster, finding)
  ) {
    tracked.escalated = true;
    entries.push(faultBegan('administrators', entry, finding, isWorse));
  }
  if (!tracked.notified || isWorse) {
    tracked.notified = true;
    tracked.notifiedOwner = entry.cluster.owner ?? '';
    if (!hearsAsAdministrator(tracked, entry, options)) {
      entries.push(faultBegan('owner', entry, finding, isWorse));
    }
  }
  return { tracked, entries };
}

function closing(
  { cause, closed, severity, fixableBy }: TrackedFinding,
  message: string,
): Entry[] {
  return closed
    ? []
    : [
        {
          event: { type: 'finding-closed', cause, message },
          finding: { severity, fixableBy },
        },
      ];
}

function absent(
  previous: TrackedFinding,
  entry: FleetEntry,
  options: TrackingOptions,
): Step {
  const { now, notifyAfter, hasLookedSince } = options;
  const { cause, closed, missingSince = now.toISOString() } = previous;
  if (previous.recordAt) {
    return { entries: [] };
  }
  if (!isSeenWell(previous, entry)) {
    return {
      tracked: { ...previous, missingSince: undefined, hidden: true },
      entries: [],
    };
  }
  const tracked = { ...previous, missingSince, hidden: undefined };
  // Some faults show only in evidence, which a replica that has just started, or did not find them, lacks.
  const hasLooked = closed || hasLookedSince(new Date(missingSince));
  if (!hasLooked || !lasted(missingSince, CLOSE_AFTER_MS, now)) {
    return { tracked, entries: [] };
  }
  const message = `Cleared: ${previous.summary ?? 'a fault that was reported earlier.'}`;
  const entries = closing(previous, message);
  if (!previous.notified && !previous.escalated) {
    return { entries };
  }
  // It is remembered for a while, so that a fault which flaps is told once.
  if (!lasted(missingSince, notifyAfter, now)) {
    return { tracked: { ...tracked, closed: true }, entries };
  }
  if (previous.escalated) {
    entries.push(faultEnded('administrators', entry.cluster, cause, message));
  }
  if (previous.notified && !hearsAsAdministrator(previous, entry, options)) {
    entries.push(faultEnded('owner', entry.cluster, cause, message));
  }
  return { entries };
}

/** Closes the findings of a cluster that has left the fleet, so that no pager waits for them. Nobody is notified. */
export function closeFindings(
  findings: TrackedFinding[],
  message: string,
): Entry[] {
  return findings
    .filter(({ recordAt }) => !recordAt)
    .flatMap((tracked): Entry[] => [
      ...closing(tracked, message),
      { fault: { cause: tracked.cause, audience: 'owner' } },
      { fault: { cause: tracked.cause, audience: 'administrators' } },
    ]);
}

/** Opens and closes findings, one per cause, and says who is to be told, and when. */
export function trackFindings(
  stored: TrackedFinding[],
  entry: FleetEntry,
  options: TrackingOptions,
): { findings: TrackedFinding[]; entries: Entry[]; awaitsTime: boolean } {
  const previous = stored.map(one => forOwner(one, entry.cluster.owner ?? ''));
  // The former owner's notification no longer stands for this cluster.
  const transferred = stored
    .filter(({ notified }, index) => notified && !previous[index].notified)
    .map(({ cause }): Entry => ({ fault: { cause, audience: 'owner' } }));
  const faults = uniqBy(
    entry.health.findings.filter(({ severity }) => severity !== 'info'),
    'cause',
  );
  const missing = previous.filter(
    ({ cause }) => !faults.some(fault => fault.cause === cause),
  );
  const ending = missing.map(tracked => absent(tracked, entry, options));
  const lasting = faults.map(fault =>
    present(
      fault,
      previous.find(({ cause }) => cause === fault.cause) ??
        firstSight(fault, options.now, missing.length > 0),
      entry,
      options,
    ),
  );
  const steps = [...ending, ...lasting];
  return {
    findings: steps
      .flatMap(step => step.tracked ?? [])
      .sort((a, b) => a.cause.localeCompare(b.cause)),
    entries: [...transferred, ...steps.flatMap(step => step.entries)],
    awaitsTime:
      ending.some(({ tracked }) => tracked?.missingSince) ||
      lasting.some(({ tracked }) => !tracked?.notified),
  };
}
