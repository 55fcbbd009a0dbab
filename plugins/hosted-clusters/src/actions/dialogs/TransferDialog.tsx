import { useState, type ReactElement } from 'react';
import { GroupInput } from '../../components/GroupInput';
import { shortRef } from '../../text/shortRef';
import { useText } from '../../text/useText';
import type { DialogProps } from './ActionDialog';
import { ChangeDialog } from './ChangeDialog';

export function TransferDialog(props: DialogProps): ReactElement {
  const t = useText();
  const [owner, setOwner] = useState('');
  return (
    <ChangeDialog
      {...props}
      help={t('dialog.transferHelp')}
      change={owner.trim() ? { owner } : undefined}
      describe={changed => ({
        message: t('dialog.transferred', {
          owner: shortRef(changed.owner ?? owner),
        }),
      })}
    >
      {findings => (
        <GroupInput
          focusOnMount
          label={t('dialog.newOwner')}
          except={props.cluster.owner}
          value={owner}
          onChange={setOwner}
          findings={findings}
        />
      )}
    </ChangeDialog>
  );
}
