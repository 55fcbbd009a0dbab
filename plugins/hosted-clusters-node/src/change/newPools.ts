import type { PreflightFinding } from 'backstage-plugin-hosted-clusters-common';
import { mergePatches } from '../manifests/mergePatches';
import { mainPool, poolName, type NodePool } from '../objects';
import { error } from '../objects/findings';
import { describeRelease, tagOf } from '../profiles/Release';
import { isSize } from './fieldKinds';
import { targetOf } from './fieldsOf';
import type { LiveCluster } from './LivingCluster';
import type { Renderings } from './renderChange';
import { lacksInfrastructure } from './renderLiving';
import { patchOf } from './toWrites';

/** The pools that a change adds, fitted to the cluster as it is. */
export function newPools(
  live: LiveCluster,
  { before, after }: Renderings,
): NodePool[] {
  const first = mainPool(live.hostedCluster, live.pools) ?? live.pools.at(0);
  // During an upgrade the control plane is ahead, and a pool with its release would not be valid yet.
  const release = first?.spec?.release;
  // Where the profile cannot say which subnet the cluster is in, its machines are placed as the first pool's.
  const platform = lacksInfrastructure(live)
    ? { ...first?.spec?.platform, agent: undefined }
    : undefined;
  return after.input.otherPools
    .filter(pool => !before.targets.includes(targetOf(pool)))
    .map(pool => {
      const size = after.fields.filter(
        field => field.target === targetOf(pool) && isSize(field),
      );
      return mergePatches(
        pool,
        { spec: { release, platform } },
        patchOf(pool, size),
      );
    });
}

/** A new pool starts on the other pools' release, which may have fewer architectures than the control plane's. */
export function checkLaggingRelease(
  { hostedCluster }: LiveCluster,
  pool: NodePool,
): PreflightFinding[] {
  const { arch = 'amd64', release: { image = '' } = {} } = pool.spec ?? {};
  const { version, architectures } = describeRelease(tagOf(image));
  return image !== hostedCluster.spec?.release?.image &&
    architectures?.every(each => each !== arch)
    ? [
        error(
          `pools.${poolName(pool)}`,
          `The cluster's workers still run a ${version} that ${arch} workers cannot. Add this pool once they have been upgraded.`,
        ),
      ]
    : [];
}
