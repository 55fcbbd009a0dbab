import type { PreflightFinding } from 'backstage-plugin-hosted-clusters-common';
import {
  MAX_LABELS,
  PROXY_KEYS,
  type ClusterChange,
  type ProxyChange,
} from 'backstage-plugin-hosted-clusters-common/internal';
import { error } from '../objects/findings';
import type { Choices } from './Applied';
import { chosenProxy } from './recordOfDraft';
import { liveSettings } from './liveValues';
import type { LiveCluster } from './LivingCluster';

/** The keys of the proxy that a change names. One that is sent back as it is in the cluster is not among them. */
export function proxyChanges(
  live: LiveCluster,
  { proxy }: ClusterChange,
): ProxyChange {
  const present = liveSettings(live).proxy;
  return Object.fromEntries(
    PROXY_KEYS.map(key => [key, proxy && proxy[key]] as const).filter(
      ([key, value]) => value !== undefined && value !== present[key],
    ),
  );
}

/** An owner's choices after a change. A label that is not the owner's is refused. */
export function applyChoices(
  live: LiveCluster,
  choices: Choices,
  change: ClusterChange,
): { choices: Choices; findings: PreflightFinding[] } {
  const { sshKey = choices.sshKey, admission = choices.admission } = change;
  const proxy = proxyChanges(live, change);
  const present = live.hostedCluster.metadata.labels ?? {};
  const named = Object.entries(change.labels ?? {});
  const isOthers = ([key]: [string, unknown]): boolean =>
    Object.hasOwn(present, key) && !Object.hasOwn(choices.labels ?? {}, key);
  // A label that the profile has since taken over is the owner's no longer.
  const kept = Object.entries(choices.labels ?? {}).filter(
    ([key, value]) =>
      !Object.hasOwn(live.profile.labels, key) ||
      live.profile.labels[key] === value,
  );
  const labels = Object.entries({
    ...Object.fromEntries(kept),
    ...Object.fromEntries(named.filter(label => !isOthers(label))),
  }).filter((label): label is [string, string] => label[1] !== null);
  return {
    choices: {
      ...choices,
      sshKey: sshKey ?? undefined,
      admission: admission ?? undefined,
      labels: labels.length > 0 ? Object.fromEntries(labels) : undefined,
      proxy: {
        ...Object.fromEntries(
          Object.entries(choices.proxy ?? {}).filter(
            ([key]) => !(key in proxy),
          ),
        ),
        ...chosenProxy(proxy, live.profile),
      },
    },
    findings:
      labels.length > MAX_LABELS
        ? [
            error(
              'labels',
              `A cluster may have at most ${MAX_LABELS} labels of its owner's. Remove some.`,
            ),
          ]
        : named
            .filter(label => isOthers(label) && label[1] !== present[label[0]])
            .map(([key]) =>
              error(
                'labels',
                `The label ${key} was set by the profile or on the hub, and is not the owner's to change. Choose another key.`,
              ),
            ),
  };
}
