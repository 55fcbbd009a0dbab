import type { Condition } from '../../objects';
import { isRecord, project } from './project';

const LONGEST_MESSAGE = 3000;

/** The types that are bad news when True. */
const NEGATIVE =
  /(Degraded|Progressing|Failing|Failure|Failed|Pressure|Remaining|Conflict)$|^(Updating|Deleting$|NetworkUnavailable$|EtcdRecoveryActive$|Denied$|Stalled$)/;

/** Types whose message tells something in either state. */
const ALWAYS_TELLING = /^(CloudResourcesDestroyed|HostedClusterDestroyed)$/;

/** Reasons that make a condition bad news although its status is the usual one. */
const FAILING_REASONS =
  /^(Blocked|InplaceUpgradeFailed|EtcdRecoveryJobFailed|ProgressDeadlineExceeded)$/;

/** Whether a condition is in its bad state. Unknown is neither; whether a type matters is for the caller to say. */
export function isAdverse({
  type = '',
  status,
  reason = '',
}: Condition): boolean {
  return (
    status === (NEGATIVE.test(type) ? 'True' : 'False') ||
    FAILING_REASONS.test(reason)
  );
}

/** A cluster's message, of bounded length. Go wraps errors from the outside in, so the end is kept too. */
export function message(value: unknown): string | undefined {
  if (typeof value !== 'string' || value === '') {
    return undefined;
  }
  const half = LONGEST_MESSAGE / 2;
  // The cuts fall between words: half a URL's password would no longer be recognised as one.
  return value.length <= LONGEST_MESSAGE + 3
    ? value
    : `${value.slice(0, value.lastIndexOf(' ', half) + 1)}… ${value.slice(value.indexOf(' ', value.length - half) + 1 || value.length)}`;
}

/** True and False, also where a YAML parser has made booleans of them. */
function statusText(value: unknown): string | undefined {
  if (typeof value === 'boolean') {
    return value ? 'True' : 'False';
  }
  return project('text', value);
}

const FULL = {
  type: 'text',
  status: statusText,
  reason: 'text',
  message,
  lastTransitionTime: 'text',
  observedGeneration: 'number',
} as const;
const BRIEF = {
  type: 'text',
  status: statusText,
  lastTransitionTime: 'text',
  observedGeneration: 'number',
} as const;

function isTelling(condition: Condition): boolean {
  return (
    isAdverse(condition) ||
    ALWAYS_TELLING.test(condition.type ?? '') ||
    (condition.status === 'Unknown' && condition.reason !== 'StatusUnknown')
  );
}

/** Keeps conditions, of some types or of all. Those in their good state lose their reason and message. */
export function conditions(
  types?: RegExp,
): (value: unknown) => Condition[] | undefined {
  return value =>
    Array.isArray(value)
      ? value.flatMap(entry => {
          const wanted =
            isRecord(entry) &&
            typeof entry.type === 'string' &&
            (types?.test(entry.type) ?? true);
          const full = wanted ? project(FULL, entry) : undefined;
          return (full && !isTelling(full) ? project(BRIEF, full) : full) ?? [];
        })
      : undefined;
}
