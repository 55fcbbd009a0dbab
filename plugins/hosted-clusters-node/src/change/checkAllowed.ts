import type { PreflightFinding } from 'backstage-plugin-hosted-clusters-common';
import type { ClusterChange } from 'backstage-plugin-hosted-clusters-common/internal';
import type { WorkerSize } from '../objects';
import { error } from '../objects/findings';
import type { Profile } from '../profiles/Profile';
import type { Choices } from './Applied';

/** The fields of a change that are rendered. Of `pools`, only the new ones are. */
export const RENDERED_FIELDS = [
  'cores',
  'memory',
  'sshKey',
  'pullSecret',
  'admission',
  'proxy',
  'labels',
  'pools',
] as const;

/** Whether a change only takes back what the owner chose, which may have been allowed then. */
const withdrawals = (
  { sshKey, pullSecret, admission, proxy, labels }: ClusterChange,
  choices: Choices,
): Record<string, unknown> => ({
  sshKey: sshKey === null && choices.sshKey,
  pullSecret: pullSecret === null && choices.registries?.length,
  admission: admission === null && choices.admission,
  proxy: proxy === null && Object.keys(choices.proxy ?? {}).length,
  labels: Object.values(labels ?? {}).every(value => value === null),
});

/** Refuses the fields that a request could not set either. A `proxy` with no key only has its `noProxy` completed. */
export function checkAllowed(
  { name, allowedFields }: Profile,
  change: ClusterChange,
  present: WorkerSize,
  choices: Choices,
): PreflightFinding[] {
  const harmless: Record<string, unknown> = { ...present, proxy: {} };
  const withdrawn = withdrawals(change, choices);
  return RENDERED_FIELDS.filter(
    field =>
      change[field] !== undefined &&
      !allowedFields.includes(field) &&
      !withdrawn[field] &&
      JSON.stringify(change[field]) !== JSON.stringify(harmless[field]),
  ).map(field =>
    error(
      field,
      `Profile ${name} does not let you set ${field}. Leave it out, or ask an administrator. It allows: ${allowedFields.join(', ') || 'no optional field'}.`,
    ),
  );
}
