import { isDeepStrictEqual } from 'node:util';
import type { ClusterRequest } from 'backstage-plugin-hosted-clusters-common';
import {
  MASK,
  maskUrlCredentials,
  PROXY_KEYS,
  type ProxyChange,
} from 'backstage-plugin-hosted-clusters-common/internal';
import type { Draft, LookedUp } from '../preflight';
import type { Profile } from '../profiles/Profile';
import type { Applied, Choices } from './Applied';
import { authsIn, digestOfShared, splitAuths } from './credentials';
import { digestsOf, isUnder } from './Field';
import { fieldsOf, type Fields } from './fieldsOf';
import type { LiveCluster } from './LivingCluster';

/** Those keys of a proxy that are not as the profile has them. */
export function chosenProxy(
  proxy: ProxyChange = {},
  { defaults }: Profile,
): Choices['proxy'] {
  return Object.fromEntries(
    PROXY_KEYS.filter(
      key => proxy[key] && proxy[key] !== defaults.proxy?.[key],
    ).map(key => [key, key === 'noProxy' ? proxy[key] : MASK]),
  );
}

/** A record with the keys of a rendered pull secret in it, by whose they are. */
export function withRegistries(
  { choices, digests }: Omit<Applied, 'sharedRegistries'>,
  { fields }: Fields,
  shared: LookedUp,
): Applied {
  const { part } =
    fields.find(field => isUnder(field, 'spec.pullSecret')) ?? {};
  const auths = authsIn(part?.data as LookedUp);
  // Under a key that both have, the owner's entry may have stayed.
  const sharedRegistries = Object.entries(authsIn(shared))
    .filter(([key, entry]) => isDeepStrictEqual(auths[key] ?? entry, entry))
    .map(([key]) => key);
  const { own } = splitAuths(auths, sharedRegistries);
  return {
    choices: {
      ...choices,
      registries: Object.keys(own).map(maskUrlCredentials),
    },
    sharedRegistries,
    digests,
  };
}

/** The record of a cluster that is about to be created. */
export function recordOfDraft(
  draft: Draft,
  request: Partial<ClusterRequest>,
  {
    profile,
    sharedPullSecret,
  }: Pick<LiveCluster, 'profile' | 'sharedPullSecret'>,
): Applied {
  const { sshKey, admission, labels } = request;
  const choices = {
    sshKey: sshKey === profile.defaults.sshKey ? undefined : sshKey,
    admission,
    labels,
    proxy: chosenProxy(request.proxy, profile),
  };
  const rendered = fieldsOf(
    draft,
    profile,
    choices,
    digestOfShared(sharedPullSecret),
  );
  return withRegistries(
    { choices, digests: digestsOf(rendered.fields) },
    rendered,
    sharedPullSecret,
  );
}
