import type { ClusterRecord } from 'backstage-plugin-hosted-clusters-node/internal';
import type { Settings } from '../../config/readSettings';

/** `forget` drops the warning of a protected cluster, so that it is warned afresh when the protection ends. */
export type ExpiryStep = 'warn' | 'delete' | 'forget' | undefined;

/**
 * What a cluster's expiry calls for now. Deletion needs the last of the warnings to have been given for this very
 * expiry, and the grace period to have passed since. Only a life that was chosen to be shorter than that last
 * warning ends without one.
 */
export function expiryStep(
  record: ClusterRecord,
  { warnings, grace }: Settings['expiry'],
  now: Date,
): ExpiryStep {
  const { madeByPortal, expiresAt, expiryWarning, creating, deleting } = record;
  // Without an owner, nobody could be warned, or could extend it.
  if (!madeByPortal || !record.owner || !expiresAt || creating || deleting) {
    return undefined;
  }
  if (record.protected) {
    return expiryWarning && 'forget';
  }
  const [time, expiry] = [now.getTime(), expiresAt.getTime()];
  const warning =
    expiryWarning && Date.parse(expiryWarning.expiresAt) === expiry
      ? expiryWarning
      : undefined;
  const warnedAt = warning ? Date.parse(warning.at) : -Infinity;
  if (
    warnings.some(lead => time >= expiry - lead && warnedAt < expiry - lead)
  ) {
    return 'warn';
  }
  return time >= expiry && (warning?.chosen || time >= warnedAt + grace)
    ? 'delete'
    : undefined;
}
