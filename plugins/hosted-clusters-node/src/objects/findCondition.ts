import type { Condition } from './KubeObject';

/** An object's condition of one type, if it reports one. */
export function findCondition(
  object: { status?: { conditions?: Condition[] } } | undefined,
  type: string,
): Condition | undefined {
  return object?.status?.conditions?.find(condition => condition.type === type);
}
