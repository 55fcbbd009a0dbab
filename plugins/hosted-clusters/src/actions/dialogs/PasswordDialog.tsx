import { useApi } from '@backstage/core-plugin-api';
import type { ReactElement } from 'react';
import { hostedClustersApiRef } from '../../api';
import { useText } from '../../text/useText';
import { ActionDialog, type DialogProps } from './ActionDialog';

export function PasswordDialog(props: DialogProps): ReactElement {
  const api = useApi(hostedClustersApiRef);
  const t = useText();
  return (
    <ActionDialog
      {...props}
      help={t('dialog.passwordHelp')}
      run={async () => {
        const { password } = await api.revealKubeadminPassword(
          props.cluster.id,
        );
        return { message: t('dialog.password'), text: password };
      }}
    />
  );
}
