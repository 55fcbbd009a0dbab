import type { Patch } from '../patchLive';

/** The annotations for a lifetime that somebody has just chosen. The reply, which shows the expiry, is their first warning. */
export function expiryRecord(lifetime: number, now: Date): Patch['record'] {
  const expiresAt = new Date(now.getTime() + lifetime).toISOString();
  return {
    expiresAt,
    expiryWarning: { expiresAt, at: now.toISOString(), chosen: true },
  };
}
