import type { NodePool, WorkerSize } from '../../objects';
import { workerSizeOf } from '../../objects/pools';
import type { Profile } from '../../profiles/Profile';
import { instanceSizeOf } from './instanceSizeOf';

/**
 * The size of each of a pool's workers, for quota, usage and views. A cloud pool may name only its instance type. If the
 * profile does not list that type, the size on record for the first pool stands in.
 */
export const countedSizeOf = (
  pool: NodePool,
  profile: Profile | undefined,
  ofFirstPool?: WorkerSize,
): WorkerSize =>
  workerSizeOf(
    pool,
    (profile && instanceSizeOf(pool, profile).size) ?? ofFirstPool,
  );
