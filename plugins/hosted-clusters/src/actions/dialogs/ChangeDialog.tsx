import { useApi } from '@backstage/core-plugin-api';
import type {
  Cluster,
  ClusterChangeInput,
  PreflightFinding,
} from 'backstage-plugin-hosted-clusters-common';
import { useCallback, type ReactElement, type ReactNode } from 'react';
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
  const key = JSON.stringify(change);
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
      run={async () => ({
        message: describe(await api.updateCluster(id, change ?? {}, { uid })),
      })}
    >
      {children ? (
        children(findings)
      ) : (
        <PreflightMessages findings={findings} />
      )}
    </ActionDialog>
  );
}
