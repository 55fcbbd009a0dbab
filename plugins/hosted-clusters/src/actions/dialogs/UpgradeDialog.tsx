import { useState, type ReactElement } from 'react';
import { Choices } from '../../components/Choices';
import { Muted } from '../../components/Muted';
import { TextInput } from '../../components/TextInput';
import { upgradesOf } from '../../components/upgradesOf';
import { useProfile } from '../../live/useProfile';
import { useText } from '../../text/useText';
import type { DialogProps } from './ActionDialog';
import { ChangeDialog } from './ChangeDialog';

export function UpgradeDialog(props: DialogProps): ReactElement {
  const { version = '' } = props.cluster;
  const t = useText();
  const profile = useProfile(props.cluster.profile);
  const newer = profile && upgradesOf(props.cluster, profile);
  const [typed, setTyped] = useState<string>();
  const target = typed ?? newer?.at(-1) ?? '';
  return (
    <ChangeDialog
      {...props}
      help={t('dialog.upgradeHelp', { version })}
      change={target.trim() ? { version: target } : undefined}
      describe={changed =>
        changed.desiredVersion === version
          ? t('dialog.sameVersion', { version })
          : t('dialog.upgraded')
      }
    >
      {findings => (
        <TextInput
          focusOnMount
          label={t('setting.version')}
          value={target}
          onChange={setTyped}
          findings={findings}
        >
          <Choices
            choices={newer?.map(value => ({ value })) ?? []}
            value={target}
            onChoose={setTyped}
          />
          {newer?.length === 0 && <Muted>{t('dialog.newest')}</Muted>}
        </TextInput>
      )}
    </ChangeDialog>
  );
}
