import {
  MASK,
  maskUrlCredentials,
  PROXY_URLS,
} from 'backstage-plugin-hosted-clusters-common/internal';
import { scopeOf } from '../manifests/mergePullSecrets';
import { partName } from '../manifests/partNames';
import { ANNOTATIONS, readRecord } from '../objects';
import type { Applied, Choices } from './Applied';
import { authsIn, splitAuths } from './credentials';
import { digest } from './digest';
import { digestsOf, isUnder, keyOf, leavesOf, type Field } from './Field';
import { isOfMachines, isSize, PROXY } from './fieldKinds';
import { isInPlace, liveObject, liveSettings, liveValue } from './liveValues';
import type { LiveCluster } from './LivingCluster';
import { chosenProxy } from './recordOfDraft';
import { renderLiving } from './renderLiving';

/** The digest of a value that is in the cluster, and is not what the profile gives. */
const OTHER = 'other';

/** Every release has rendered these. Where one is missing, somebody has taken it out on the hub, and it stays out. */
const ALWAYS_RENDERED = [
  'spec.nodeDrainTimeout',
  'spec.platform.kubevirt.attachDefaultNetwork',
  'spec.platform.kubevirt.networkInterfaceMultiqueue',
];

/** What is not as the profile has it counts as the owner's choice, unless the profile leaves its owners none. */
function presumedChoices(live: LiveCluster): Choices {
  const { hostedCluster, profile } = live;
  const { madeByPortal, accepted } = readRecord(hostedCluster);
  const mayChoose = (field: string): boolean =>
    !madeByPortal || profile.allowedFields.includes(field);
  const { auths, sshKey, proxy } = liveSettings(live);
  // In a cluster of ours, another login for the profile's registry is one that the profile has since replaced.
  const isProfiles = (key: string): boolean =>
    Object.entries(authsIn(live.sharedPullSecret)).some(
      ([other, { auth }]) =>
        scopeOf(other) === scopeOf(key) &&
        (madeByPortal || auth === auths[key].auth),
    );
  const { defaults } = profile;
  // The CA of the profile's proxy is the profile's, also when that has a newer one by now.
  const hasProfilesCa =
    defaults.proxy?.trustedCA &&
    PROXY_URLS.every(key => proxy[key] === defaults.proxy?.[key]);
  const asRequested = {
    ...proxy,
    // The cluster's own list has been completed.
    ...(accepted?.proxy && { noProxy: accepted.proxy.noProxy }),
    ...(hasProfilesCa && { trustedCA: undefined }),
  };
  return {
    sshKey:
      mayChoose('sshKey') && sshKey !== defaults.sshKey ? sshKey : undefined,
    admission: accepted?.admission,
    proxy: mayChoose('proxy') ? chosenProxy(asRequested, profile) : {},
    registries:
      mayChoose('pullSecret') || !profile.pullSecret
        ? Object.keys(auths).filter(key => !isProfiles(key))
        : [],
  };
}

/** What the portal has provably put in a cluster, and so may take out again. */
function provablyOurs(live: LiveCluster): Field[] {
  const { hostedCluster } = live;
  const { name } = hostedCluster.metadata;
  const { accepted } = readRecord(hostedCluster);
  const guest = Object.keys(Object(liveObject(live, 'guest')));
  const ourParts = (['sshKey', 'trustBundle'] as const).map(part =>
    partName(name, part),
  );
  return [
    ...guest.map(piece => ({ target: 'guest', path: [piece] })),
    ...leavesOf('cluster', hostedCluster).filter(
      field =>
        (accepted?.proxy && field.value && isUnder(field, PROXY)) ||
        (field.path[0] === 'spec' && ourParts.includes(String(field.value))) ||
        isUnder(field, `metadata.annotations.${ANNOTATIONS.argoCd}`) ||
        (guest.includes('owners') &&
          isUnder(field, 'spec.configuration.oauth.identityProviders')),
    ),
  ];
}

/**
 * The record of a cluster that has none, from its live objects. By it, the cluster is out of date only where it
 * differs from its profile. Its workers keep their size, and an adopted cluster's machines stay as they are.
 */
export function recordOfLive(live: LiveCluster): Applied {
  const { madeByPortal } = readRecord(live.hostedCluster);
  const choices = presumedChoices(live);
  const { auths, proxy } = liveSettings(live);
  const { fields } = renderLiving(live, choices, {
    proxy,
    sharedPullSecret: live.sharedPullSecret,
  });
  const sharedRegistries = Object.keys(auths).filter(
    key => !choices.registries?.includes(key),
  );
  const digestNow = (field: Field): string | undefined => {
    if (isUnder(field, 'spec.pullSecret')) {
      return digest(splitAuths(auths, sharedRegistries).shared);
    }
    const isChosen =
      field.digest === MASK ||
      (choices.sshKey && isUnder(field, 'spec.sshKey'));
    if (
      isChosen ||
      isSize(field) ||
      (!madeByPortal && isOfMachines(field)) ||
      isInPlace(live, field)
    ) {
      return field.digest;
    }
    if (liveValue(live, field) !== undefined) {
      return OTHER;
    }
    return madeByPortal && isUnder(field, ...ALWAYS_RENDERED)
      ? field.digest
      : undefined;
  };
  const ours = madeByPortal ? provablyOurs(live) : [];
  return {
    choices: {
      ...choices,
      registries: choices.registries?.map(maskUrlCredentials),
    },
    sharedRegistries,
    digests: {
      ...Object.fromEntries(ours.map(field => [keyOf(field), OTHER])),
      ...digestsOf(
        fields.map(field => ({ ...field, digest: digestNow(field) })),
      ),
    },
  };
}
