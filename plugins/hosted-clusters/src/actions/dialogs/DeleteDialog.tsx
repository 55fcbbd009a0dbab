import { useApi } from '@backstage/core-plugin-api';
import { useState, type ReactElement } from 'react';
import { hostedClustersApiRef } from '../../api';
import { TextInput } from '../../components/TextInput';
import { useText } from '../../text/useText';
import { ActionDialog, type DialogProps } from './ActionDialog';

export function DeleteDialog(props: DialogProps): ReactElement {
  const { id, name, uid } = props.cluster;
  const api = useApi(hostedClustersApiRef);
  const t = useText();
  const [typed, setTyped] = useState('');
  return (
    <ActionDialog
      {...props}
      destructive
      help={t('dialog.deleteHelp')}
      ready={[name, id].includes(typed.trim())}
      run={async () => {
        await api.deleteCluster(id, { uid });
        return { message: t('dialog.deleting') };
      }}
    >
      <TextInput
        focusOnMount
        label={t('dialog.confirm', { name })}
        value={typed}
        onChange={setTyped}
      />
    </ActionDialog>
  );
}
