import {
  formatDuration,
  formatTime,
} from 'backstage-plugin-hosted-clusters-common/internal';
import { expiryRecord } from '../../expiry/expiryRecord';
import { lifetimeLimit } from '../lifetimeLimit';
import {
  planned,
  refuse,
  withoutProfile,
  type Step,
  type StepInput,
} from './Step';

/** When it would be deleted at the earliest. A warning that came late puts that off. */
function presentEnd({ record, grace, now }: StepInput): number {
  const { expiresAt, expiryWarning: warning } = record;
  if (record.protected || !expiresAt) {
    return Infinity;
  }
  const wasWarned = warning && !warning.chosen;
  if (expiresAt <= now && !wasWarned) {
    return now.getTime() + grace;
  }
  return Math.max(
    expiresAt.getTime(),
    wasWarned ? Date.parse(warning.at) + grace : 0,
  );
}

export function extend(input: StepInput): Step {
  const { change, entry, record, profile, grace, now } = input;
  const { lifetime } = change;
  if (lifetime === undefined) {
    return {};
  }
  if (!profile) {
    return refuse(
      'lifetime',
      `${withoutProfile(input)}, so it does not expire and cannot be given a lifetime.`,
    );
  }
  const limit = lifetimeLimit(profile);
  if (limit !== undefined && lifetime > limit) {
    return refuse(
      'lifetime',
      `Profile ${profile.name} allows at most ${formatDuration(limit)} from now.`,
    );
  }
  const end = now.getTime() + lifetime;
  if (lifetime < grace && end < presentEnd(input)) {
    return refuse(
      'lifetime',
      `That would end the cluster at ${formatTime(end)}. A lifetime counts from now, and m means minutes. Give at least ${formatDuration(grace)}, or delete the cluster.`,
    );
  }
  return {
    record: expiryRecord(lifetime, record.owner, now, entry.cluster.uid),
    changes: planned(
      'lifetime',
      `Its lifetime is set to ${formatDuration(lifetime)}, until ${formatTime(end)}.`,
    ),
  };
}
