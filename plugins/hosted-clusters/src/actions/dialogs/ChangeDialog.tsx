import { useApi } from '@backstage/core-plugin-api';
import type {
  Cluster,
  ClusterChangeInput,
  PreflightFinding,
} from 'backstage-plugin-hosted-clusters-common';
import {
  useCallback,
  useState,
  type ReactElement,
  type ReactNode,
} from 'react';
import { hostedClustersApiRef } from '../../api';
import { PreflightMessages } from '../../components/PreflightMessages';
import { TYPING_PAUSE_MS, useAnswer } from '../../live/useAnswer';
import type { Read } from '../../live/useLive';
import { ActionDialog, type DialogProps } from './ActionDialog';

interface Props extends DialogProps {
  help?: string;
  /** Absent while too little has been entered. */
  change?: ClusterChangeInput;
  describe(changed: Cluster): string;
  /** The inputs, which are to show the findings. */
  children?(findings: PreflightFinding[]): ReactNode;
}

/** Changes a cluster, and checks the change while it is typed. */
export function ChangeDialog(props: Props): ReactElement {
  const { change, describe, children, ...dialog } = props;
  const { id, uid } = dialog.cluster;
  const api = useApi(hostedClustersApiRef);
  const [sending, setSending] = useState(false);
  // A check that came after the change would be refused, if that was a transfer.
  const key = sending ? undefined : JSON.stringify(change);
  const { value: findings = [], pending } = useAnswer(
    useCallback<Read<PreflightFinding[]>>(
      async (client, options) =>
        key
          ? (await client.preflightChange(id, JSON.parse(key), options))
              .findings
          : [],
      [id, key],
    ),
    TYPING_PAUSE_MS,
  );
  const refused =
    !pending && findings.some(({ severity }) => severity === 'error');
  return (
    <ActionDialog
      {...dialog}
      ready={Boolean(change) && !refused}
      run={async () => {
        setSending(true);
        try {
          return {
            message: describe(
              await api.updateCluster(id, change ?? {}, { uid }),
            ),
          };
        } finally {
          setSending(false);
        }
      }}
    >
      {children ? (
        children(findings)
      ) : (
        <PreflightMessages findings={findings} />
      )}
    </ActionDialog>
  );
}
