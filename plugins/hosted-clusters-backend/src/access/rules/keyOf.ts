import { randomUUID } from 'node:crypto';
import type { ConditionalPolicyDecision } from '@backstage/plugin-permission-common';
import { clusterRules } from './conditions';

const OWN_RULES: unknown[] = Object.values(clusterRules).map(rule => rule.name);

/**
 * The same for conditions that always cover the same clusters. A rule that a module has added may go by the time of day
 * or the like, so what it says holds for one decision alone.
 */
export function keyOf(
  conditions: ConditionalPolicyDecision['conditions'],
): string {
  return JSON.stringify(conditions, (name, value) =>
    name === 'rule' && !OWN_RULES.includes(value) ? randomUUID() : value,
  );
}
