import {
  durationSchema,
  formatDuration,
} from 'backstage-plugin-hosted-clusters-common/internal';
import { expiryRecord } from '../../expiry/expiryRecord';
import { refuse, withoutProfile, type Situation, type Step } from './Step';

export function extend(situation: Situation): Step {
  const {
    change: { lifetime },
    record,
    profile,
    now,
  } = situation;
  if (lifetime === undefined) {
    return {};
  }
  if (!profile) {
    return refuse(
      'lifetime',
      `${withoutProfile(situation)}, so it cannot be given a lifetime.`,
    );
  }
  // A life that the profile fixes can be renewed, but not made longer.
  const limit =
    profile.limits.lifetime ??
    (profile.allowedFields.includes('lifetime')
      ? undefined
      : durationSchema.safeParse(profile.defaults.lifetime).data);
  if (limit !== undefined && lifetime > limit) {
    return refuse(
      'lifetime',
      `Profile ${profile.name} allows at most ${formatDuration(limit)} from now.`,
    );
  }
  return {
    record: expiryRecord(lifetime, record.owner, now),
    said: `Lifetime set to ${formatDuration(lifetime)} from now.`,
  };
}
