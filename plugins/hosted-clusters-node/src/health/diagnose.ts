import type { Health } from 'backstage-plugin-hosted-clusters-common';
import type { DiagnosisRule } from './DiagnosisRule';
import { listOperators } from './report/listOperators';
import { readScene } from './scene/readScene';
import type { Snapshot } from './Snapshot';

/** @public */
export function diagnose(
  snapshot: Snapshot,
  now: Date,
  _options?: { rules?: readonly DiagnosisRule[] },
): Health {
  const scene = readScene(snapshot, now);
  const operators = listOperators(scene);
  const stale = Boolean(snapshot.staleSince);
  const worst = (
    ['unavailable', 'degraded', 'unknown', 'progressing'] as const
  ).find(status => operators.some(operator => operator.status === status));
  const settled =
    scene.phase === 'running' ? (worst ?? 'healthy') : 'progressing';
  return {
    status: stale || snapshot.guestError ? 'unknown' : settled,
    stale,
    staleSince: snapshot.staleSince,
    operators,
    findings: [],
  };
}
