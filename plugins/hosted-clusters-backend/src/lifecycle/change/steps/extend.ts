import { formatDuration } from 'backstage-plugin-hosted-clusters-common';
import { expiryRecord } from '../../expiry/expiryRecord';
import { refuse, withoutProfile, type Situation, type Step } from './Step';

export function extend(situation: Situation): Step {
  const {
    change: { lifetime },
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
  if (
    profile.limits.lifetime !== undefined &&
    lifetime > profile.limits.lifetime
  ) {
    return refuse(
      'lifetime',
      `Profile ${profile.name} allows at most ${formatDuration(profile.limits.lifetime)} from now.`,
    );
  }
  return {
    record: expiryRecord(lifetime, now),
    said: `Lifetime set to ${formatDuration(lifetime)} from now.`,
  };
}
