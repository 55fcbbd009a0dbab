import type { UsageItem } from 'backstage-plugin-hosted-clusters-common';
import {
  countedSizeOf,
  countWorkers,
  currentSize,
  smallest,
  type Profile,
} from 'backstage-plugin-hosted-clusters-node/internal';
import sumBy from 'lodash/sumBy';
import { recordOf } from '../cluster/recordOf';
import type { HostedEntry } from '../fleet/types';
import { sizeOf } from '../quota/Allocation';
import { GIB, hourlyCost, rounded } from './cost';

/** Whose usage it is. It is a stored format. */
export type Subject = Pick<
  UsageItem,
  'cluster' | 'owner' | 'profile' | 'labels'
>;

/** What a cluster uses at one moment, in the columns of a span. */
export interface Reading {
  cluster_id: string;
  owner: string | null;
  /** A `Subject` as JSON, with its labels in order. */
  subject: string;
  cores: number;
  gib: number;
  hourly_cost: number | null;
}

/** Unlike quota, it counts the workers that the pools ask for now: none in sleep, and those that an autoscaler has chosen. */
export function readingOf(
  entry: HostedEntry,
  rates: Profile['rates'],
): Reading {
  const { cluster, hostedCluster, nodePools } = entry;
  const { id, owner, profile } = cluster;
  const { accepted } = recordOf(hostedCluster);
  const sizes = nodePools.map(pool =>
    sizeOf(
      countWorkers([pool], []).workers ?? smallest(currentSize(pool)),
      countedSizeOf(pool, entry.profile, accepted),
    ),
  );
  const cores = sumBy(sizes, size => size.cores);
  const memory = sumBy(sizes, size => size.memory);
  const labels = Object.fromEntries(
    Object.entries(hostedCluster.metadata.labels ?? {}).sort(([a], [b]) =>
      a < b ? -1 : 1,
    ),
  );
  const subject: Subject = { cluster: id, owner, profile, labels };
  return {
    cluster_id: id,
    owner: owner ?? null,
    subject: JSON.stringify(subject),
    cores,
    gib: rounded(memory / GIB),
    hourly_cost: rates ? hourlyCost(rates, { cores, memory }) : null,
  };
}

export const isSameReading = (one?: Reading, other?: Reading): boolean =>
  one?.subject === other?.subject &&
  one?.cores === other?.cores &&
  one?.gib === other?.gib &&
  one?.hourly_cost === other?.hourly_cost;
