import { isDeepStrictEqual } from 'node:util';
import {
  ANNOTATIONS,
  type GuestSettings,
} from 'backstage-plugin-hosted-clusters-node/internal';
import type { ClusterTask, TaskContext } from '../cluster/ClusterTask';
import { guestIsUp, isDeleting } from '../cluster/guest/guestIsUp';
import { ResyncSchedule } from '../cluster/guest/ResyncSchedule';
import { removeAccount } from '../cluster/guest/serviceAccounts';
import { patchLive } from '../cluster/patchLive';
import { whyAccessIsRefused } from '../cluster/whyAccessIsRefused';
import type { Fleet, HostedEntry } from '../fleet/types';
import { register } from './register';
import {
  ARGO_CD_ACCOUNT,
  ROTATE_AT_ANNOTATION,
  type ArgoCdSettings,
} from './registration';
import {
  findRegistration,
  removeArgoCdRegistration,
} from './removeArgoCdRegistration';
import {
  keptLabels,
  portalLabels,
  relabel,
  selectorLabels,
} from './selectorLabels';

const CHECK_INTERVAL_MS = 300_000;

const recordedNamespace = ({
  hostedCluster,
}: HostedEntry): string | undefined =>
  hostedCluster.metadata.annotations?.[ANNOTATIONS.argoCdNamespace];

/** A sync has taken the mark off, since the profile no longer has Argo CD. */
const isDropped = (entry: HostedEntry): boolean =>
  recordedNamespace(entry) !== undefined &&
  entry.hostedCluster.metadata.annotations?.[ANNOTATIONS.argoCd] !== 'true';

/** Keeps a cluster Secret with a fresh token and current labels in Argo CD's namespace on the hub. */
export function createArgoCdTask({
  fleet,
  profile,
}: {
  fleet: Pick<Fleet, 'get' | 'guest' | 'subscribe'>;
  profile(name: string): GuestSettings | undefined;
}): ClusterTask {
  const schedule = new ResyncSchedule<{
    failing?: boolean;
    /** Those that the Secret was last given, and none once it has been removed. */
    labels?: Record<string, string>;
  }>(fleet, CHECK_INTERVAL_MS, () => ({}));

  /** Only a cluster that was marked at its creation or by a sync: turning Argo CD on in a profile must not deploy to older ones. */
  function settingsFor({
    cluster,
    hostedCluster,
  }: HostedEntry): ArgoCdSettings | undefined {
    const { annotations } = hostedCluster.metadata;
    return annotations?.[ANNOTATIONS.argoCd] === 'true' && cluster.profile
      ? profile(cluster.profile)?.argoCd
      : undefined;
  }

  function labelsOf(entry: HostedEntry): Record<string, string> {
    if (isDropped(entry)) {
      return {};
    }
    const settings = settingsFor(entry);
    return settings
      ? selectorLabels(entry, settings.labels)
      : portalLabels(entry);
  }

  const needsLabels = (entry: HostedEntry): boolean =>
    (recordedNamespace(entry) ?? settingsFor(entry)) !== undefined &&
    !isDeepStrictEqual(schedule.stateOf(entry).labels, labelsOf(entry));

  const needsToken = ({ entry, now }: TaskContext): boolean =>
    settingsFor(entry) !== undefined &&
    entry.cluster.owner !== undefined &&
    guestIsUp(entry) &&
    !whyAccessIsRefused(entry, { administrator: false }) &&
    schedule.isDue(entry, now, false);

  async function reconcile(context: TaskContext): Promise<void> {
    const { hub, entry, now } = context;
    const cluster = { ...entry.hostedCluster.metadata, uid: entry.cluster.uid };
    const settings = settingsFor(entry);
    let recorded = recordedNamespace(entry);
    const labels = labelsOf(entry);
    if (isDropped(entry)) {
      await removeArgoCdRegistration(hub, {
        ...cluster,
        argoCdNamespace: recorded,
      });
      schedule.stateOf(entry).labels = labels;
      // The record stays until the account has gone too, so that a restart does not forget it.
      if (guestIsUp(entry)) {
        const { client } = await fleet.guest(entry.cluster.id);
        await removeAccount(client, ARGO_CD_ACCOUNT);
        await patchLive(hub, entry.hostedCluster, () => ({
          record: { argoCdNamespace: null },
        }));
      }
      return;
    }
    const namespace = recorded ?? settings?.namespace;
    const secret =
      namespace && (await findRegistration(hub, namespace, cluster));
    if (secret && !recorded) {
      // An earlier release kept no record, and without one a sync would leave the Secret behind.
      await patchLive(hub, entry.hostedCluster, () => ({
        record: { argoCdNamespace: namespace },
      }));
      recorded = namespace;
    }
    if (secret && settings) {
      await relabel(hub, secret, labels);
    } else if (secret) {
      await relabel(hub, secret, { ...keptLabels(secret), ...labels });
      const message = `Argo CD's token is no longer renewed and will expire, since the profile ${entry.cluster.profile} is gone or has no argoCd. An administrator can restore that setting. To remove the registration, sync the cluster with a profile that has none.`;
      const rotateAt = secret.metadata.annotations?.[ROTATE_AT_ANNOTATION];
      await context.note(
        { type: 'credentials', message },
        { once: `argo-cd-token ${rotateAt}` },
      );
    }
    schedule.stateOf(entry).labels = labels;
    if (!settings || !needsToken(context)) {
      return;
    }
    if (recorded !== settings.namespace) {
      if (recorded && secret) {
        // The Secret is kept working where it is until the hub would take it in the new namespace.
        await register(fleet, context, { ...settings, namespace: recorded });
        await register(fleet, context, settings, { dryRun: true });
      }
      await removeArgoCdRegistration(hub, {
        ...cluster,
        argoCdNamespace: recorded,
      });
      // Recorded before the Secret is written, so that the teardown finds it whatever the profile says by then.
      await patchLive(hub, entry.hostedCluster, () => ({
        record: { argoCdNamespace: settings.namespace },
      }));
    }
    const untilRotation = (await register(fleet, context, settings)) - +now;
    const soon = untilRotation < 2 * CHECK_INTERVAL_MS;
    schedule.requeue(entry, now, soon ? untilRotation : undefined);
  }

  return {
    name: 'Argo CD',

    isDue: (context: TaskContext): boolean =>
      !isDeleting(context.entry) &&
      ((isDropped(context.entry) && guestIsUp(context.entry)) ||
        needsLabels(context.entry) ||
        needsToken(context)),

    async run(context: TaskContext): Promise<void> {
      const state = schedule.stateOf(context.entry);
      try {
        await reconcile(context);
        state.failing = false;
      } catch (error) {
        if (!state.failing && error instanceof Error) {
          const goal = isDropped(context.entry) ? 'removed' : 'kept up';
          const message = `The registration with Argo CD could not be ${goal}, and will be retried. ${error.message}`;
          await context.note({ type: 'credentials', message });
        }
        state.failing = true;
        throw error;
      }
    },
  };
}
