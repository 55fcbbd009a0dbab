import type {
  Arch,
  ClusterSettings,
  PoolSettings,
} from 'backstage-plugin-hosted-clusters-common';
import {
  archSchema,
  MASK,
} from 'backstage-plugin-hosted-clusters-common/internal';
import { releaseVersions } from '../health';
import { readRecord, type NodePool } from '../objects';
import { mainPool, poolRecordOf } from '../objects/pools';
import type { Draft, LookedUp } from '../preflight';
import { draftBlueprint } from '../preflight/draftCluster';
import { identityOf, InfrastructureSets } from '../profiles/InfrastructureSets';
import { listedReleases } from '../profiles/offeredReleases';
import { describeRelease, tagOf, type Release } from '../profiles/Release';
import type { Choices } from './Applied';
import { digestOfShared } from './credentials';
import { isOfMachines, isSize } from './fieldKinds';
import { fieldsOf, type Fields } from './fieldsOf';
import type { LivingCluster } from './LivingCluster';

export type Rendered = Draft & Fields;

/** The secrets that only the hub has, and what a change asks for. */
export interface Given extends Pick<
  ClusterSettings,
  'cores' | 'memory' | 'pullSecret' | 'proxy' | 'pools'
> {
  sharedPullSecret?: LookedUp;
  /** Stands for that Secret, where it has not been read. */
  sharedDigest?: string;
  /** The keys of the cluster's pull secret that are not the profile's. */
  ownRegistries?: string[];
}

const archOf = (pool?: NodePool): Arch | undefined =>
  archSchema.safeParse(pool?.spec?.arch).data;

/** The release that a cluster has, which its profile may no longer offer. */
function releaseOf({
  hostedCluster,
  profile,
  platform,
  hub,
}: LivingCluster): Release {
  const image = hostedCluster.spec?.release?.image ?? '';
  const built = archSchema.safeParse(hostedCluster.status?.payloadArch).data;
  return (
    listedReleases(profile, hub).find(release => release.image === image) ?? {
      image,
      version: releaseVersions(hostedCluster).desired ?? '',
      architectures:
        describeRelease(tagOf(image)).architectures ??
        (built ? [built] : platform.architectures),
    }
  );
}

/** The pools that the portal added. One whose type the profile no longer has is left as it is. */
function addedPools({
  pools,
  profile,
}: LivingCluster): Record<string, PoolSettings> {
  return Object.fromEntries(
    pools.flatMap(pool => {
      const { name, type } = poolRecordOf(pool) ?? {};
      return name &&
        (!type || profile.poolTypes.some(each => each.name === type))
        ? [[name, { type, arch: archOf(pool) }]]
        : [];
    }),
  );
}

/** The profile's name for the set that the cluster uses. Its name at the creation may since have gone to another set. */
function ownSet({ hostedCluster, profile }: LivingCluster): string | undefined {
  const { infrastructure } = readRecord(hostedCluster);
  return new InfrastructureSets([profile])
    .matching({ ...identityOf(hostedCluster), infrastructure })
    .at(0)?.name;
}

/** Whether the profile has prepared infrastructure, and cannot say which set is this cluster's. */
export const lacksInfrastructure = (living: LivingCluster): boolean =>
  living.profile.infrastructure.length > 0 && ownSet(living) === undefined;

/** What today's profile gives a cluster that exists. Its release, its size, its networks and its owner's choices stay. */
export function renderLiving(
  living: LivingCluster,
  choices: Choices,
  given: Given,
): Rendered {
  const { hostedCluster, pools, profile } = living;
  const { metadata, spec = {} } = hostedCluster;
  const { accepted, infrastructure } = readRecord(hostedCluster);
  const first = mainPool(hostedCluster, pools);
  const compute = first?.spec?.platform?.kubevirt?.compute;
  const cidrs = (list: { cidr?: string }[] = []): string | undefined =>
    list.map(({ cidr }) => cidr).join(',') || undefined;
  const proxy = Object.fromEntries(
    Object.entries({ ...profile.defaults.proxy, ...choices.proxy }).map(
      ([key, value]) => [
        key,
        (value === MASK && given.proxy?.[key as 'httpProxy']) || value,
      ],
    ),
  );
  const release = releaseOf(living);

  const draft = draftBlueprint(
    {
      name: metadata.name,
      namespace: metadata.namespace ?? profile.namespace,
      profile,
      image: release.image,
      settings: {
        arch: archOf(first) ?? profile.defaults.arch,
        workers: 1,
        cores: given.cores ?? accepted?.cores ?? compute?.cores,
        memory: given.memory ?? accepted?.memory ?? compute?.memory?.toString(),
        network: {
          clusterCidr: cidrs(spec.networking?.clusterNetwork),
          serviceCidr: cidrs(spec.networking?.serviceNetwork),
        },
        sshKey: choices.sshKey ?? profile.defaults.sshKey,
        admission: choices.admission,
        labels: choices.labels,
        proxy: Object.keys(proxy).length > 0 ? proxy : undefined,
        pullSecret: given.pullSecret,
        pools: { ...addedPools(living), ...given.pools },
      },
    },
    {
      ...living,
      release: release.version ? release : undefined,
      infrastructure: ownSet(living) ?? infrastructure,
      sharedPullSecret: given.sharedPullSecret,
      existing: hostedCluster,
      ownRegistries: given.ownRegistries,
    },
  );
  const { fields, fixed, targets } = fieldsOf(
    draft,
    profile,
    choices,
    given.sharedDigest ?? digestOfShared(given.sharedPullSecret),
  );
  const isForeign = lacksInfrastructure(living);
  const exists = ({ target }: { target: string }): boolean =>
    target !== 'pool' || first !== undefined;
  return {
    ...draft,
    // Another cluster's set stood in for the one that is lacking, and its subnets must not reach this one.
    fields: fields.filter(
      field =>
        exists(field) && !(isForeign && isOfMachines(field) && !isSize(field)),
    ),
    fixed: isForeign ? [] : fixed.filter(exists),
    targets: targets.filter(target => exists({ target })),
  };
}
