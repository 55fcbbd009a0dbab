import { useApi } from '@backstage/core-plugin-api';
import type { ReactElement } from 'react';
import { hostedClustersApiRef } from '../../api';
import { useText } from '../../text/useText';
import { ActionDialog, type DialogProps } from './ActionDialog';

export function RevokeDialog(props: DialogProps): ReactElement {
  const api = useApi(hostedClustersApiRef);
  const t = useText();
  return (
    <ActionDialog
      {...props}
      destructive
      help={t('dialog.revokeHelp')}
      run={async () => {
        await api.revokeKubeconfigs(props.cluster.id);
        return { message: t('dialog.revoked') };
      }}
    />
  );
}
