import { toError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import type {
  Cluster,
  HostedClustersApi,
  PreflightFinding,
} from 'backstage-plugin-hosted-clusters-common';
import type { Translate } from '../text/useText';

export interface FormCheck {
  findings: PreflightFinding[];
  /** The cluster that an update or delete form names. */
  cluster?: Cluster;
}

const error = (field: string, message: string): PreflightFinding => ({
  severity: 'error',
  field,
  message,
});

async function checkExisting(
  api: HostedClustersApi,
  t: Translate,
  form: JsonObject,
): Promise<FormCheck> {
  const { cluster: typed, confirm, ...change } = form;
  const id = String(typed ?? '').trim();
  if (!id) {
    return { findings: [] };
  }
  const { current } = await api.getOverview(id);
  if (!current) {
    return { findings: [error('cluster', t('field.unknown', { id }))] };
  }
  const { cluster, actions } = current;
  // Only what rules out every change rules out a transfer.
  const { allowed, reason = t('action.notAllowed') } = confirm
    ? actions.delete
    : actions.transfer;
  if (!allowed) {
    return { cluster, findings: [error('cluster', reason)] };
  }
  if (confirm) {
    const confirmed = String(confirm).trim() === id;
    return {
      cluster,
      findings: confirmed
        ? []
        : [error('confirm', t('field.mismatch', { id }))],
    };
  }
  const { findings } = await api.preflightChange(id, change);
  return { cluster, findings };
}

/** Checks the values of a create, update or delete form. A check that fails warns, and leaves the verdict to the task. */
export async function checkForm(
  api: HostedClustersApi,
  t: Translate,
  form: JsonObject,
): Promise<FormCheck> {
  try {
    return 'cluster' in form
      ? await checkExisting(api, t, form)
      : { findings: (await api.preflight(form)).findings };
  } catch (failure) {
    const message = t('field.unchecked', { reason: toError(failure).message });
    return { findings: [{ severity: 'warning', field: '', message }] };
  }
}
