import { setTimeout as sleep } from 'node:timers/promises';
import { isKubeError, type KubeErrorReason } from '../kube/KubeError';

const INTERVAL_MS = 200;

type Grace = Partial<Record<KubeErrorReason, number>>;

/** How long an API server may take to learn of a new binding, and to serve a new CRD. */
const GRACE_MS: Grace = {
  forbidden: 2_000,
  'not-served': 15_000,
};

/** Until it has a CRD's new schema, it judges by the old one, and answers 500 to a new field. */
export const AFTER_ITS_CRD: Grace = {
  ...GRACE_MS,
  invalid: 3_000,
  failed: 3_000,
};

/** Repeats a call while its refusal may only mean that the API server has not caught up with the last write. */
export async function whileCatchingUp<T>(
  call: () => Promise<T>,
  grace: Grace = GRACE_MS,
): Promise<T> {
  for (let waited = 0; ; waited += INTERVAL_MS) {
    try {
      return await call();
    } catch (error) {
      if (!isKubeError(error) || waited >= (grace[error.reason] ?? 0)) {
        throw error;
      }
      await sleep(INTERVAL_MS);
    }
  }
}
