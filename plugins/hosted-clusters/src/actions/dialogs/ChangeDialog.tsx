import { useApi } from '@backstage/core-plugin-api';
import { Alert } from '@backstage/ui';
import type {
  ChangePreflightResult,
  Cluster,
  ClusterChangeInput,
  PreflightFinding,
} from 'backstage-plugin-hosted-clusters-common';
import { changesNothing } from 'backstage-plugin-hosted-clusters-common/internal';
import { useState, type ReactElement, type ReactNode } from 'react';
import { hostedClustersApiRef } from '../../api';
import { Plan } from '../../components/Plan';
import { PreflightMessages } from '../../components/PreflightMessages';
import { TYPING_PAUSE_MS, useAnswer } from '../../live/useAnswer';
import { useHeldChange } from '../../pending/useHeldChange';
import { useFormat } from '../../text/useFormat';
import { useText } from '../../text/useText';
import type { Outcome } from '../Outcome';
import { ActionDialog, type DialogProps } from './ActionDialog';

interface Props extends DialogProps {
  help?: string;
  submitLabel?: string;
  /** Absent while too little has been entered. */
  change?: ClusterChangeInput;
  /** For a change whose inputs do not say all that it does. */
  showPlan?: boolean;
  describe(changed: Cluster): Outcome;
  /** The inputs, which are to show the findings. */
  children?(findings: PreflightFinding[]): ReactNode;
}

const isSooner = (from: Cluster, to: string): boolean =>
  !from.protected && Date.parse(to) < Date.parse(from.expiresAt ?? '');

/** Whether a check says something that must be read before the change is sent. Any expiry is early for a protected cluster. */
const mustBeRead = (
  { findings, expiresAt }: ChangePreflightResult,
  from: Cluster,
): boolean =>
  findings.some(each => each.severity === 'warning' || changesNothing(each)) ||
  Boolean(expiresAt && (from.protected || isSooner(from, expiresAt)));

function NewExpiry(props: { from: Cluster; to: string }): ReactElement {
  const { from, to } = props;
  const t = useText();
  const time = useFormat().dateTime(to);
  const sooner = isSooner(from, to);
  return (
    <Alert
      icon
      role="status"
      status={sooner || from.protected ? 'warning' : 'info'}
      title={[t('dialog.willExpire', { time }), sooner && t('dialog.shortens')]
        .filter(Boolean)
        .join(' ')}
    />
  );
}

/** Changes a cluster, and checks the change while it is typed. */
export function ChangeDialog(props: Props): ReactElement {
  const { change, showPlan, describe, children, ...dialog } = props;
  const { id } = dialog.cluster;
  const held = useHeldChange(dialog.cluster);
  const api = useApi(hostedClustersApiRef);
  const [sending, setSending] = useState(false);
  // A check that came after the change would be refused, if that was a transfer.
  const checked = sending ? undefined : change;
  const answer = useAnswer(
    ['change', id, checked],
    async (_, options) => checked && api.preflightChange(id, checked, options),
    TYPING_PAUSE_MS,
  );
  const value = answer.pending ? undefined : answer.value;
  const findings = value?.findings ?? [];
  const refused = findings.some(
    each => each.severity === 'error' || changesNothing(each),
  );

  async function send(body: ClusterChangeInput): Promise<Outcome | void> {
    // Enter can come before the check. The dialog then stays, and that check says why.
    const check = value ?? (await api.preflightChange(id, body));
    return !value && mustBeRead(check, dialog.cluster)
      ? undefined
      : held.send(body, check.approvers, describe);
  }

  return (
    <ActionDialog
      {...dialog}
      ready={Boolean(change) && !refused}
      run={() => {
        setSending(true);
        return send(change ?? {}).finally(() => setSending(false));
      }}
    >
      {children ? (
        children(findings)
      ) : (
        <PreflightMessages findings={findings} />
      )}
      {showPlan && value && !refused && <Plan plan={value} />}
      {!refused && held.reasonInput(value?.approvers)}
      {value?.expiresAt && !refused && (
        <NewExpiry from={dialog.cluster} to={value.expiresAt} />
      )}
    </ActionDialog>
  );
}
