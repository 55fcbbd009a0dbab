import { useApi } from '@backstage/core-plugin-api';
import type { Cluster } from 'backstage-plugin-hosted-clusters-common';
import { useState, type ReactElement } from 'react';
import { ActionDialog } from '../actions/dialogs/ActionDialog';
import type { Outcome } from '../actions/Outcome';
import { hostedClustersApiRef } from '../api';
import { TextInput } from '../components/TextInput';
import type { pendingActions } from '../text/pendingMessages';
import { useText } from '../text/useText';
import { PendingFacts } from './PendingFacts';

/** What the user has chosen to do, and the cluster as they saw it then. */
export interface Choice {
  name: keyof typeof pendingActions;
  cluster: Cluster;
}

export function DecisionDialog(
  props: Choice & { onDone(outcome: Outcome): void; onClose(): void },
): ReactElement {
  const { name, cluster } = props;
  const { id } = cluster;
  const api = useApi(hostedClustersApiRef);
  const t = useText();
  const [reason, setReason] = useState('');

  async function run(): Promise<Outcome> {
    const options = { uid: cluster.pending?.uid };
    if (name === 'withdraw') {
      await api.withdraw(id, options);
    } else {
      const { termsAt } = cluster.pending ?? {};
      await api.decide(
        id,
        { approved: name !== 'decline', reason, termsAt },
        options,
      );
    }
    return { message: t(`pending.done.${name}`, { id }) };
  }

  return (
    <ActionDialog
      {...props}
      subject={id}
      help={t(`pending.help.${name}`)}
      destructive={name === 'decline' || name === 'withdraw'}
      run={run}
    >
      <PendingFacts cluster={cluster} />
      {name !== 'withdraw' && (
        <TextInput
          focusOnMount
          label={t('pending.yourReason')}
          description={t('pending.yourReasonHelp')}
          value={reason}
          onChange={setReason}
        />
      )}
    </ActionDialog>
  );
}
