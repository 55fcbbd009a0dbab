import type {
  Condition,
  Manifest,
} from 'backstage-plugin-hosted-clusters-node/internal';
import type { Row } from './Row';

const SECONDS: Record<string, number> = {
  s: 1,
  m: 60,
  h: 3600,
  d: 86_400,
  y: 31_536_000,
};

function timeAgo(age: string, now: Date): string | undefined {
  const seconds = [...age.matchAll(/(\d+)(\w)/g)].reduce(
    (sum, [, count, unit]) => sum + Number(count) * SECONDS[unit],
    0,
  );
  return new Date(now.getTime() - seconds * 1000).toJSON() ?? undefined;
}

/** The ClusterOperator that would be printed as `row` at the time `now`. */
export function operatorOf(row: Row, now: Date): Manifest {
  const conditions: Condition[] = ['Available', 'Degraded', 'Progressing']
    .map(type => ({ type, status: row.statuses?.[type.toUpperCase()] }))
    .filter(condition => condition.status);
  // SINCE belongs to Available alone, and MESSAGE to the worst condition.
  if (row.since && conditions[0]?.type === 'Available') {
    conditions[0].lastTransitionTime = timeAgo(row.since, now);
  }
  const worst = conditions.find(
    ({ type, status }) => (type === 'Available') !== (status === 'True'),
  );
  if (worst) {
    worst.message = row.message;
  }
  return {
    apiVersion: 'config.openshift.io/v1',
    kind: 'ClusterOperator',
    metadata: { name: row.name },
    status: {
      conditions,
      versions: row.version ? [{ name: 'operator', version: row.version }] : [],
    },
  };
}
