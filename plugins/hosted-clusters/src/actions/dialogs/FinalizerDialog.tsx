import { useApi } from '@backstage/core-plugin-api';
import { Alert } from '@backstage/ui';
import { useState, type ReactElement } from 'react';
import { hostedClustersApiRef } from '../../api';
import { TextInput } from '../../components/TextInput';
import { useText } from '../../text/useText';
import { ActionDialog, type DialogProps } from './ActionDialog';

/** Two steps: the first only says what may be left behind. */
export function FinalizerDialog(props: DialogProps): ReactElement {
  const api = useApi(hostedClustersApiRef);
  const t = useText();
  const [finalizer, setFinalizer] = useState('');
  const [checked, setChecked] = useState<{
    finalizer: string;
    mayLeak: string;
  }>();
  const confirm = checked?.finalizer === finalizer;
  return (
    <ActionDialog
      {...props}
      destructive={confirm}
      help={t('dialog.finalizerHelp')}
      ready={Boolean(finalizer)}
      submitLabel={confirm ? undefined : t('dialog.check')}
      run={async () => {
        const { removed, mayLeak } = await api.forceFinalizer(
          props.cluster.id,
          { finalizer, confirm },
        );
        setChecked({ finalizer, mayLeak });
        return removed ? { message: t('dialog.forced') } : undefined;
      }}
    >
      <TextInput
        focusOnMount
        label={t('dialog.finalizer')}
        value={finalizer}
        onChange={text => setFinalizer(text.trim())}
      />
      {confirm && (
        <Alert icon role="alert" status="warning" title={checked.mayLeak} />
      )}
    </ActionDialog>
  );
}
