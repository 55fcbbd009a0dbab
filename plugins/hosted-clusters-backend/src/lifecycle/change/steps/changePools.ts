import { isDeepStrictEqual } from 'node:util';
import type { PoolSettings } from 'backstage-plugin-hosted-clusters-common';
import {
  largest,
  mainPool,
  poolName,
  poolRecordOf,
  usualSize,
  type NodePool,
  type PoolSize,
} from 'backstage-plugin-hosted-clusters-node/internal';
import { describeScaling, whyNotScaled } from './scale';
import { joinSteps } from './joinSteps';
import { planned, refuse, type Step, type StepInput } from './Step';

/** A pool by its name in requests, or else by its NodePool's, with or without the cluster's name in front. */
export const findPool = (
  pools: readonly NodePool[],
  name: string,
): NodePool | undefined =>
  pools.find(pool => poolRecordOf(pool)?.name === name) ??
  pools.find(pool => pool.metadata.name === name) ??
  pools.find(
    pool => pool.metadata.name === `${pool.spec?.clusterName}-${name}`,
  );

function remove(
  { entry, pools }: StepInput,
  name: string,
  pool?: NodePool,
): Step {
  const field = `pools.${name}`;
  if (!pool) {
    return refuse(
      field,
      `The cluster has no pool ${name}. Its pools are: ${pools.map(poolName).join(', ')}.`,
    );
  }
  if (!poolRecordOf(pool)) {
    return refuse(
      field,
      pool === mainPool(entry.hostedCluster, pools)
        ? "A cluster's first pool cannot be removed. Scale it instead."
        : 'This pool was made on the hub, so it is removed there. Here you can scale it, also to 0.',
    );
  }
  return {
    pools: { pools: { [pool.metadata.name]: { remove: true } } },
    changes: planned(
      field,
      `Pool ${name} is removed. Its workers are drained, and what is on their disks is lost.`,
    ),
  };
}

/** A type's limits go with it, so its pools could otherwise grow past them. */
function whyNotGrown(
  { profile }: StepInput,
  pool: NodePool,
  workers: PoolSize,
): string | undefined {
  const type = poolRecordOf(pool)?.type;
  return type &&
    !profile?.poolTypes.some(({ name }) => name === type) &&
    largest(workers) > largest(usualSize(pool))
    ? `The profile no longer offers pools of type ${type}, so this one can only shrink or be removed.`
    : undefined;
}

function resize(
  input: StepInput,
  [name, { type, workers }]: [string, PoolSettings],
  pool: NodePool,
): Step {
  const field = `pools.${name}`;
  const present = usualSize(pool);
  const isMain = pool === mainPool(input.entry.hostedCluster, input.pools);
  if (type !== undefined && type !== poolRecordOf(pool)?.type) {
    return refuse(
      `${field}.type`,
      `Pool ${name} exists, and its type cannot change. Add a pool of type ${type} under another name.`,
    );
  }
  if (workers === undefined || isDeepStrictEqual(workers, present)) {
    return {};
  }
  const obstacle =
    isMain && input.change.workers !== undefined
      ? 'The field workers is about this pool too. Leave one of the two out.'
      : (whyNotScaled(input, isMain ? ['workers'] : ['workers', 'pools']) ??
        whyNotGrown(input, pool, workers));
  return obstacle
    ? refuse(`${field}.workers`, obstacle)
    : {
        pools: isMain
          ? { workers }
          : { pools: { [pool.metadata.name]: { workers } } },
        changes: planned(
          field,
          describeScaling(`Pool ${name}`, present, workers),
        ),
      };
}

/** Scales and removes pools by name. A new one has to be rendered, which `settings` does. */
export function changePools(input: StepInput): Step {
  const { change, record, pools } = input;
  return joinSteps(
    Object.entries(change.pools ?? {}).map(([name, wanted]) => {
      const pool = findPool(pools, name);
      if (!wanted) {
        return remove(input, name, pool);
      }
      if (pool) {
        return resize(input, [name, wanted], pool);
      }
      return (change.sleeping ?? record.sleeping)
        ? refuse(
            `pools.${name}`,
            'A sleeping cluster has no workers. Wake it to add a pool; one request can do both.',
          )
        : {};
    }),
  );
}
