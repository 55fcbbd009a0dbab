import { isDeepStrictEqual } from 'node:util';
import type { PreflightFinding } from 'backstage-plugin-hosted-clusters-common';
import {
  describePoolSize,
  largest,
  mainPool,
  smallest,
  usualSize,
  type NodePool,
  type PoolSize,
} from 'backstage-plugin-hosted-clusters-node/internal';
import { planned, refuse, type Step, type StepInput } from './Step';

/** What is left for the main pool when it and some others are to have `total` workers, counted as a cluster shows them. */
function withoutOthers(total: PoolSize, others: NodePool[]): PoolSize {
  const sum = (count: (size: PoolSize, pool: NodePool) => number): number =>
    others.reduce((workers, pool) => workers + count(usualSize(pool), pool), 0);
  if (typeof total === 'number') {
    return (
      total -
      sum((size, { status }) =>
        typeof size === 'number' ? size : status?.replicas || size.min,
      )
    );
  }
  const [min, max] = [total.min - sum(smallest), total.max - sum(largest)];
  // The range may be that of the others alone.
  return min === max && total.min < total.max ? min : { min, max };
}

const namesOf = (pools: NodePool[]): string =>
  pools.map(pool => pool.metadata.name).join(', ');

export const describeScaling = (
  subject: string,
  from: PoolSize,
  to: PoolSize,
): string =>
  `${subject} goes from ${describePoolSize(from)} to ${typeof to === 'number' ? '' : 'autoscaling with '}${describePoolSize(to)}.`;

/** Why the caller cannot set any pool's number of workers now, if so. */
export function whyNotScaled(
  { change, entry: { cluster }, record, profile }: StepInput,
  fields: string[],
): string | undefined {
  if (
    cluster.profile &&
    !fields.some(field => profile?.allowedFields.includes(field))
  ) {
    return profile
      ? `Profile ${cluster.profile} does not let you set the number of workers.`
      : `Profile ${cluster.profile} is no longer configured, so its limit on workers is not known. Ask an administrator to put it back.`;
  }
  return (change.sleeping ?? record.sleeping)
    ? 'A sleeping cluster has no workers. Wake it to scale it; one request can do both.'
    : undefined;
}

/** Scales the first pool. `workers` is the total, as the cluster shows it. Pools that the same change adds come on top, as at a creation. */
export function scale(input: StepInput): Step {
  const { change, entry, pools, profile } = input;
  const { workers: total } = change;
  if (total === undefined) {
    return {};
  }
  const obstacle = whyNotScaled(input, ['workers']);
  if (obstacle) {
    return refuse('workers', obstacle);
  }
  const main = mainPool(entry.hostedCluster, pools);
  if (!main) {
    return refuse(
      'workers',
      `The cluster has ${pools.length} node pools, and none has its name. Scale the one that you mean by its name, under pools.`,
    );
  }
  const others = pools.filter(pool => pool !== main);
  const workers = withoutOthers(total, others);
  if (others.length > 0 && smallest(workers) < 1) {
    return refuse(
      'workers',
      `This number includes the workers of ${namesOf(others)}, and only pool ${main.metadata.name} is scaled. It would leave that pool none. Ask for more.`,
    );
  }
  const [fewest, most] = [smallest, largest].map(bound =>
    others.reduce((sum, pool) => sum + bound(usualSize(pool)), 0),
  );
  const autoscaled = namesOf(
    others.filter(pool => typeof usualSize(pool) !== 'number'),
  );
  if (largest(workers) < smallest(workers)) {
    return refuse(
      'workers',
      `This range is narrower than the autoscaling of ${autoscaled}, which it includes, and only pool ${main.metadata.name} is scaled. Put the maximum at least ${most - fewest} above the minimum, or first give ${autoscaled} a fixed size.`,
    );
  }
  const present = usualSize(main);
  if (isDeepStrictEqual(workers, present)) {
    return {};
  }
  const limit = profile?.limits.workers ?? Infinity;
  if (largest(total) > limit && largest(workers) > largest(present)) {
    return refuse(
      'workers',
      `Profile ${profile?.name} allows at most ${limit} workers in a cluster.`,
    );
  }
  const subject = pools.length > 1 ? `Pool ${main.metadata.name}` : 'It';
  const warnings = [
    entry.cluster.platform === 'None' &&
      'On platform None this number only says how many workers to expect. Add or remove the machines yourself.',
    typeof total === 'number' &&
      fewest < most &&
      `The autoscaling of ${autoscaled} goes on, so the cluster will have ${fewest + smallest(workers)} to ${most + largest(workers)} workers. For a fixed number, give ${autoscaled} a fixed size too.`,
  ];
  return {
    findings: warnings.flatMap((message): PreflightFinding[] =>
      message ? [{ severity: 'warning', field: 'workers', message }] : [],
    ),
    pools: { workers },
    changes: planned('workers', describeScaling(subject, present, workers)),
  };
}
