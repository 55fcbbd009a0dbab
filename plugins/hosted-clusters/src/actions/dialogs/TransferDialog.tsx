import { useState, type ReactElement } from 'react';
import { OwnerChoices } from '../../components/OwnerChoices';
import { TextInput } from '../../components/TextInput';
import { useGroups } from '../../live/useGroups';
import { shortRef } from '../../text/shortRef';
import { useText } from '../../text/useText';
import type { DialogProps } from './ActionDialog';
import { ChangeDialog } from './ChangeDialog';

export function TransferDialog(props: DialogProps): ReactElement {
  const t = useText();
  const [owner, setOwner] = useState('');
  const groups = useGroups().filter(group => group !== props.cluster.owner);
  return (
    <ChangeDialog
      {...props}
      help={t('dialog.transferHelp')}
      change={owner.trim() ? { owner } : undefined}
      describe={changed =>
        t('dialog.transferred', { owner: shortRef(changed.owner ?? owner) })
      }
    >
      {findings => (
        <TextInput
          focusOnMount
          label={t('dialog.newOwner')}
          value={owner}
          onChange={setOwner}
          findings={findings}
        >
          <OwnerChoices groups={groups} value={owner} onChoose={setOwner} />
        </TextInput>
      )}
    </ChangeDialog>
  );
}
