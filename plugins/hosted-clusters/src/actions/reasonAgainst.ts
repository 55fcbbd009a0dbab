import type { ClusterAction } from 'backstage-plugin-hosted-clusters-common';
import type { CurrentCluster } from '../live/useOverview';
import type { Translate } from '../text/useText';
import { webUrl } from '../text/webUrl';
import type { DialogName } from './dialogs/ActionDialog';
import type { Access } from './useAccess';

export type ActionName = DialogName | Access | 'console';

/** The actions that the backend judges under another name. */
const JUDGED_AS: Partial<Record<ActionName, ClusterAction>> = {
  login: 'kubeconfig',
  wake: 'sleep',
  unprotect: 'protect',
};

/** Why the user cannot take an action now, if so. */
export function reasonAgainst(
  name: ActionName,
  { cluster, actions }: CurrentCluster,
  t: Translate,
): string | undefined {
  if (name === 'console') {
    // The address is known long before the console answers.
    if (cluster.phase === 'provisioning') {
      return t('action.notReady');
    }
    if (cluster.sleeping) {
      return t('action.asleep');
    }
    return webUrl(cluster.consoleUrl) ? undefined : t('action.noConsole');
  }
  const { allowed, reason = t('action.notAllowed') } =
    actions[JUDGED_AS[name] ?? (name as ClusterAction)];
  return allowed ? undefined : reason;
}
