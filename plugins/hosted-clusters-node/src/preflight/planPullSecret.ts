import {
  pullSecretSchema,
  type PreflightFinding,
  type PullSecret,
} from 'backstage-plugin-hosted-clusters-common';
import { covers, mergePullSecrets } from '../manifests/mergePullSecrets';
import type { Profile } from '../profiles/Profile';
import { error, info, warning } from './findings';

/**
 * A Secret's or ConfigMap's data as it was read from a hub: null when the object does not exist, and undefined
 * when it could not be read.
 */
export type LookedUp = Record<string, string> | null | undefined;

interface Input {
  profile: Profile;
  hubName: string;
  /** The Secret that the profile names. */
  shared: LookedUp;
  requested?: PullSecret;
  /** The release's image, or its mirrors. */
  sources: string[];
}

const FIELD = 'pullSecret';
const KEY = '.dockerconfigjson';
const MAX_NAMED = 10;

function readShared({ profile, hubName, shared, requested }: Input): {
  secret?: PullSecret;
  findings: PreflightFinding[];
} {
  if (!profile.pullSecret) {
    const message = `Profile ${profile.name} has no pull secret of its own, so the request needs one. Red Hat's is at https://console.redhat.com/openshift/install/pull-secret.`;
    return { findings: requested ? [] : [error(FIELD, message)] };
  }
  const { name, namespace = profile.namespace } = profile.pullSecret;
  const subject = `The pull secret of profile ${profile.name}, Secret ${namespace}/${name} on hub ${hubName},`;
  const refuse = (
    fault: string,
    fix: string,
  ): { findings: PreflightFinding[] } => ({
    findings: [
      error(FIELD, `${subject} ${fault}. An administrator can ${fix}.`),
    ],
  });
  if (shared === undefined) {
    return requested || namespace !== profile.namespace
      ? refuse(
          'has to be copied, and the portal cannot read it',
          'give it that right',
        )
      : {
          findings: [
            warning(
              FIELD,
              `${subject} cannot be read by the portal. The cluster will refer to it unchecked.`,
            ),
          ],
        };
  }
  if (!shared) {
    return refuse('does not exist', 'create it');
  }
  const secret = pullSecretSchema.safeParse(
    Buffer.from(shared[KEY] ?? '', 'base64').toString(),
  ).data;
  return secret
    ? { secret, findings: [] }
    : refuse(`has no registry credentials under the key ${KEY}`, 'replace it');
}

function aboutRegistry(
  merged: PullSecret,
  { requested, sources }: Input,
): PreflightFinding[] {
  const opens = ({ auths }: PullSecret): boolean =>
    Object.keys(auths).some(key => sources.some(source => covers(key, source)));
  const registries = [
    ...new Set(sources.map(source => source.split('/')[0])),
  ].join(' or ');
  const fact = `has no entry for ${registries}, which the release is pulled from`;
  if (!opens(merged)) {
    return [
      warning(
        FIELD,
        `The pull secret ${fact}. Unless that registry needs no login, the cluster will not start. Add its credentials.`,
      ),
    ];
  }
  return requested && !opens(requested)
    ? [
        warning(
          FIELD,
          `Your pull secret ${fact}. The profile's credentials are used there, and yours for the registries that they name.`,
        ),
      ]
    : [];
}

/** The cluster's own pull secret, or the name of the profile's where that cannot be copied. */
export function planPullSecret(input: Input): {
  pullSecret: PullSecret | string;
  findings: PreflightFinding[];
} {
  const { profile, requested, sources } = input;
  const { secret, findings } = readShared(input);
  const { merged, overruled } = mergePullSecrets(secret, requested, sources);
  if (findings.length > 0 || sources.length === 0) {
    const byName =
      findings[0]?.severity === 'warning' && profile.pullSecret?.name;
    return { pullSecret: byName || merged, findings };
  }
  const named = overruled
    .filter(scope => /^[\w.:/-]{1,200}$/.test(scope))
    .slice(0, MAX_NAMED);
  const conflict = info(
    FIELD,
    `For ${named.join(', ') || 'some registries'}, the profile's credentials are used in place of yours.`,
  );
  return {
    pullSecret: merged,
    findings: [
      ...aboutRegistry(merged, input),
      ...(overruled.length > 0 ? [conflict] : []),
    ],
  };
}
