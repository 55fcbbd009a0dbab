import type { Quota } from 'backstage-plugin-hosted-clusters-common';
import { useCallback } from 'react';
import { useLive, type Live, type Read } from './useLive';

export function useQuota(owner: string): Live<Quota> {
  return useLive(
    useCallback<Read<Quota>>(
      (api, options) => api.getQuota(owner, options),
      [owner],
    ),
  );
}
