import type { RootConfigService } from '@backstage/backend-plugin-api';
import { ownerSchema } from 'backstage-plugin-hosted-clusters-common/internal';

const KEY = 'hostedClusters.catalog.defaultOwner';

export function readDefaultOwner(config: RootConfigService): string {
  const owner = ownerSchema.safeParse(
    config.getOptionalString(KEY) ?? 'unowned',
  );
  if (!owner.success) {
    throw new Error(
      `Invalid config at ${KEY}: ${owner.error.issues[0].message}`,
    );
  }
  return owner.data;
}
