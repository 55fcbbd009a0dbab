import type { Condition } from './KubeObject';

export function condition(
  type: string,
  status: boolean | 'Unknown',
  reason = 'AsExpected',
  message = '',
): Condition {
  const known = status ? 'True' : 'False';
  return {
    type,
    status: status === 'Unknown' ? status : known,
    reason,
    message,
  };
}

export function findCondition(
  conditions: Condition[] | undefined,
  type: string,
): Condition | undefined {
  return conditions?.find(candidate => candidate.type === type);
}

/** Of two conditions of one type, the later wins and takes the earlier's place. */
export function override(...lists: (Condition[] | undefined)[]): Condition[] {
  const all = lists.flatMap(list => list ?? []);
  return [...new Map(all.map(entry => [entry.type, entry])).values()];
}

/** A time as Kubernetes writes it, in whole seconds. */
export function timestamp(minutesAgo = 0): string {
  const time = new Date(Date.now() - minutesAgo * 60_000);
  return time.toISOString().replace(/\.\d+Z$/, 'Z');
}

export interface WithConditions {
  conditions?: Condition[];
}

/**
 * Gives each condition its transition time: the one it brings, else the stored
 * one if its status is the same, else now. `firstSeen` dates a new condition.
 */
export function stamp(
  status: WithConditions,
  stored: unknown,
  firstSeen = timestamp(),
): WithConditions {
  if (!status.conditions) {
    return status;
  }
  const conditions = status.conditions.map(next => {
    const before = (stored as WithConditions | undefined)?.conditions;
    const last = findCondition(before, next.type);
    const since =
      last?.status === next.status ? last.lastTransitionTime : timestamp();
    return { lastTransitionTime: (last && since) || firstSeen, ...next };
  });
  return { ...status, conditions };
}
