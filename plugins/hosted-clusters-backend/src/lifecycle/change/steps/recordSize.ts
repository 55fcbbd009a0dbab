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

/** An adopted cloud cluster's pools name only their instance type, so the size that counts against quota goes on record. */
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
      `Profile ${profile.name} does not list the instance type ${name}, so the cluster's cores and memory do not count against quota. Add it to platformSettings.instanceTypes, and give the cluster this profile again.`,
    );
  }
  const isMixed = pools.some(
    pool => !poolRecordOf(pool) && instanceSizeOf(pool, profile).name !== name,
  );
  return {
    ...(isMixed &&
      warn(
        `Its pools have several instance types, and quota and usage count every worker as a ${name}.`,
      )),
    record: { request: { ...size } },
    changes: planned(
      'profile',
      `Each worker counts with ${size.cores} cores and ${size.memory}.`,
    ),
  };
}
