import type { ClusterSettings } from 'backstage-plugin-hosted-clusters-common';
import {
  durationSchema,
  formatDuration,
  quantityToBytes,
} from 'backstage-plugin-hosted-clusters-common/internal';
import type { Profile } from './Profile';

const bytes = (quantity?: string): number | undefined =>
  quantity === undefined ? undefined : quantityToBytes(quantity);

/** Each field that is above its limit, with that limit in words. */
export function exceededLimits(
  { workers, cores, memory, lifetime }: ClusterSettings,
  limits: Profile['limits'],
): { field: string; limit: string }[] {
  const rows: [string, number | undefined, number | undefined, string][] = [
    ['workers', workers, limits.workers, `${limits.workers} workers`],
    ['cores', cores, limits.cores, `${limits.cores} cores per worker`],
    [
      'memory',
      bytes(memory),
      bytes(limits.memory),
      `${limits.memory} of memory per worker`,
    ],
    [
      'lifetime',
      durationSchema.safeParse(lifetime).data,
      limits.lifetime,
      `${formatDuration(limits.lifetime ?? 0)} of lifetime`,
    ],
  ];
  return rows
    .filter(([, asked = 0, most = Infinity]) => asked > most)
    .map(([field, , , limit]) => ({ field, limit }));
}
