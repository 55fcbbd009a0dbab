import type { PreflightFinding } from 'backstage-plugin-hosted-clusters-common';
import { resetWarning } from '../../expiry/expiryRecord';
import { planned, refuse, type StepInput, type Step } from './Step';

/** A transfer does not take these out itself, since that replaces the workers and can stop the cluster's workloads. */
function aboutCredentials({
  entry: { cluster },
  change,
}: StepInput): PreflightFinding[] {
  const { registries = [], sshKey } = cluster.choices ?? {};
  const messages = [
    registries.length > 0 &&
      change.pullSecret === undefined &&
      `The new owner can read the cluster's credentials for ${registries.join(', ')}. Remove or replace them if they are not to go along.`,
    sshKey &&
      change.sshKey === undefined &&
      "The present owner's SSH key stays on the workers until it is removed or replaced.",
  ];
  return messages.flatMap(message =>
    message ? { severity: 'warning', field: 'owner', message } : [],
  );
}

export function transfer(input: StepInput): Step {
  const {
    change: { owner },
    record,
    profile,
    now,
  } = input;
  if (owner === undefined || owner === record.owner) {
    return {};
  }
  if (profile?.allowedOwners && !profile.allowedOwners.includes(owner)) {
    return refuse('owner', `${owner} may not use profile ${profile.name}.`);
  }
  // The new owner has had no warning of the expiry.
  return {
    record: {
      owner,
      ...resetWarning(record, now),
      grants: null,
      revocationPending: record.owner ? 'true' : undefined,
    },
    findings: record.owner ? aboutCredentials(input) : [],
    changes: planned('owner', `It is given to ${owner}.`),
  };
}
