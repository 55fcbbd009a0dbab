import type {
  PreflightFinding,
  PullSecret,
} from 'backstage-plugin-hosted-clusters-common';
import { pullSecretSchema } from 'backstage-plugin-hosted-clusters-common/internal';
import {
  covers,
  mergePullSecrets,
  scopeOf,
} from '../manifests/mergePullSecrets';
import type { Profile } from '../profiles/Profile';
import { error, info, warning } from '../objects/findings';
import { splitByReadability } from './splitByReadability';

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
  /** The registries for which the cluster has credentials of its owner's already. */
  ownRegistries?: string[];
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
  const { data: secret, error: fault } = pullSecretSchema.safeParse(
    Buffer.from(shared[KEY] ?? '', 'base64').toString(),
  );
  return secret
    ? { secret, findings: [] }
    : refuse(
        `cannot be used as it is under the key ${KEY}. ${fault?.issues[0].message.replace(/\.$/, '')}`,
        'replace it',
      );
}

const serves = (keys: string[], sources: string[]): boolean =>
  keys.some(key => sources.some(source => covers(key, source)));

/** Only what looks like a registry is repeated. */
const listRegistries = (scopes: string[]): string =>
  scopes
    .filter(scope => /^[\w.:/-]{1,200}$/.test(scope))
    .slice(0, MAX_NAMED)
    .join(', ') || 'some registries';

/** Malformed entries are left out, which refuses the request only if the release needs one, or it replaces one that works. */
function aboutUnreadable(
  keys: string[],
  {
    place,
    fix,
    replaced = [],
  }: { place: string; fix: string; replaced?: string[] },
  merged: PullSecret,
  sources: string[],
): PreflightFinding[] {
  if (keys.length === 0) {
    return [];
  }
  const fact = `The entry for ${listRegistries(keys.map(scopeOf))} in ${place} is malformed: its "auth" must be user:password in base64.`;
  if (keys.some(key => replaced.map(scopeOf).includes(scopeOf(key)))) {
    return [
      error(
        FIELD,
        `${fact} The cluster would lose the login that it has there. ${fix}`,
      ),
    ];
  }
  return [
    serves(keys, sources) && !serves(Object.keys(merged.auths), sources)
      ? error(FIELD, `${fact} The release cannot be pulled without it. ${fix}`)
      : warning(
          FIELD,
          `${fact} It is left out, or HyperShift could read none of the others. ${fix}`,
        ),
  ];
}

function aboutRegistry(
  merged: PullSecret,
  { requested, sources }: Input,
): PreflightFinding[] {
  const opens = ({ auths }: PullSecret): boolean =>
    serves(Object.keys(auths), sources);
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
  const { profile, requested, sources, ownRegistries = [] } = input;
  const inUse = ownRegistries.filter(key => requested?.auths[key]);
  const { secret, findings } = readShared(input);
  const [ours, theirs] = [secret, requested].map(splitByReadability);
  const { merged, overruled } = mergePullSecrets(
    ours.readable,
    theirs.readable,
    sources,
    inUse,
  );
  if (findings.length > 0 || sources.length === 0) {
    const byName =
      findings[0]?.severity === 'warning' && profile.pullSecret?.name;
    return { pullSecret: byName || merged, findings };
  }
  const malformed = [
    ...aboutUnreadable(
      ours.unreadable,
      {
        place: "the profile's pull secret",
        fix: 'An administrator can replace it.',
      },
      merged,
      sources,
    ),
    ...aboutUnreadable(
      theirs.unreadable,
      {
        place: 'your pull secret',
        fix: '"podman login --authfile FILE" writes one that works.',
        replaced: ownRegistries,
      },
      merged,
      sources,
    ),
  ];
  if (malformed.some(({ severity }) => severity === 'error')) {
    return { pullSecret: merged, findings: malformed };
  }
  const replaced = `For ${listRegistries(overruled)}, the profile's credentials are used in place of yours`;
  const conflict = inUse.some(key => overruled.includes(scopeOf(key)))
    ? warning(
        FIELD,
        `${replaced}, since the release comes from there. Yours are deleted.`,
      )
    : info(FIELD, `${replaced}.`);
  return {
    pullSecret: merged,
    findings: [
      ...malformed,
      ...aboutRegistry(merged, input),
      ...(overruled.length > 0 ? [conflict] : []),
    ],
  };
}
