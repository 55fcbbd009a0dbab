import {
  instanceSizeOf,
  mainPool,
  poolRecordOf,
  type Profile,
} from 'backstage-plugin-hosted-clusters-node/internal';
import { wasMadeByPortal } from '../../../cluster/wasMadeByPortal';
import { planned, type Step, type StepInput } from './Step';

const warn = (message: string): Step => ({
  findings: [{ severity: 'warning', field: 'profile', message }],
});

/** An adopted cloud cluster's pools name only their instance type. The first pool's size goes on record, for the types that a profile does not list. */
export function recordSize(
  { entry: { cluster, hostedCluster }, pools }: StepInput,
  profile: Profile,
): Step {
  const first = mainPool(hostedCluster, pools) ?? pools.at(0);
  const { name, size } = first ? instanceSizeOf(first, profile) : {};
  if (!name || wasMadeByPortal(cluster)) {
    return {};
  }
  if (!size) {
    return warn(
      `Profile ${profile.name} does not list the instance type ${name}, so those workers' cores and memory do not count against quota. Add it to platformSettings.instanceTypes.`,
    );
  }
  const unlisted = pools
    .filter(pool => !poolRecordOf(pool))
    .map(pool => instanceSizeOf(pool, profile))
    .flatMap(type => (type.size ? [] : (type.name ?? [])));
  return {
    ...(unlisted.length > 0 &&
      warn(
        `Profile ${profile.name} does not list ${[...new Set(unlisted)].join(' or ')}, so quota and usage count each such worker as a ${name}. Add what is missing to platformSettings.instanceTypes.`,
      )),
    record: { request: { ...size } },
    changes: planned(
      'profile',
      `Each ${name} counts with ${size.cores} cores and ${size.memory}.`,
    ),
  };
}
