import type { Quota, Usage } from 'backstage-plugin-hosted-clusters-common';
import { formatBytes } from 'backstage-plugin-hosted-clusters-common/internal';

export interface QuotaAmount {
  name: keyof Usage;
  used: number;
  limit?: number;
  format(amount: number): string;
}

const NAMES = ['clusters', 'workers', 'cores', 'memory'] as const;

export function quotaAmounts({ used, limits }: Quota): QuotaAmount[] {
  return NAMES.map(name => ({
    name,
    used: used[name],
    limit: limits[name],
    format: name === 'memory' ? formatBytes : String,
  }));
}
