import type { ClusterChange } from 'backstage-plugin-hosted-clusters-common/internal';
import { mergePatches } from '../manifests/mergePatches';
import type { LookedUp } from '../preflight';
import type { Applied, Choices } from './Applied';
import { proxyChanges } from './applyChoices';
import { asSecretData, splitAuths } from './credentials';
import { liveSettings } from './liveValues';
import type { LiveCluster } from './LivingCluster';
import { renderLiving, type Given, type Rendered } from './renderLiving';

export interface Renderings {
  before: Rendered;
  after: Rendered;
}

const isAny = (values: object): boolean => Object.keys(values).length > 0;

/**
 * A cluster without and with a change, both by today's profile, so that what differs is what was asked for and no more.
 *
 * @param options - unless `renewsCredentials`, the profile's registry credentials stay those that the cluster has
 */
export function renderChange(
  live: LiveCluster,
  change: ClusterChange,
  options: { former: Applied; choices: Choices; renewsCredentials: boolean },
): Renderings & { sharedPullSecret: LookedUp } {
  const { former, choices, renewsCredentials } = options;
  const { auths, proxy } = liveSettings(live);
  const { own, shared } = splitAuths(auths, former.sharedRegistries);
  const sharedPullSecret =
    renewsCredentials || !isAny(shared)
      ? live.sharedPullSecret
      : asSecretData(shared);
  const kept = { sharedPullSecret, proxy, ownRegistries: Object.keys(own) };
  const pullSecret = isAny(own) ? { auths: own } : undefined;
  const { cores, memory, pools } = change;
  const asked = mergePatches<Given>(kept, {
    cores,
    memory,
    pools,
    proxy: proxyChanges(live, change),
    pullSecret:
      change.pullSecret === undefined ? pullSecret : change.pullSecret,
  });
  return {
    before: renderLiving(live, former.choices, { ...kept, pullSecret }),
    after: renderLiving(live, choices, asked),
    sharedPullSecret,
  };
}
