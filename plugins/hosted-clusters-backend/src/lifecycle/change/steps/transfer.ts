import type { PreflightFinding } from 'backstage-plugin-hosted-clusters-common';
import { PROXY_URLS } from 'backstage-plugin-hosted-clusters-common/internal';
import { resetWarning } from '../../expiry/expiryRecord';
import { planned, refuse, type StepInput, type Step } from './Step';

function keepsOwnProxyLogin({ entry, change, profile }: StepInput): boolean {
  const { proxy } = entry.hostedCluster.spec?.configuration ?? {};
  return (
    change.proxy !== null &&
    PROXY_URLS.some(
      key =>
        proxy?.[key]?.includes('@') &&
        proxy[key] !== profile?.defaults.proxy?.[key] &&
        change.proxy?.[key] === undefined,
    )
  );
}

/** A transfer does not take these out itself, since that replaces the workers and can stop the cluster's workloads. */
function aboutCredentials(input: StepInput): PreflightFinding[] {
  const { entry, change } = input;
  const { registries = [], sshKey } = entry.cluster.choices ?? {};
  const messages = [
    registries.length > 0 &&
      change.pullSecret === undefined &&
      `The new owner can read the cluster's credentials for ${registries.join(', ')}. Remove or replace them if they are not to go along.`,
    keepsOwnProxyLogin(input) &&
      "The new owner can read the proxy's login. Remove or replace it if it is not to go along.",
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
