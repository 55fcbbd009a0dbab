import { Flex } from '@backstage/ui';
import { durationSchema } from 'backstage-plugin-hosted-clusters-common/internal';
import { useState, type ReactElement } from 'react';
import { Choices } from '../../components/Choices';
import { Limit } from '../../components/Limit';
import { TextInput } from '../../components/TextInput';
import { useProfile } from '../../live/useProfile';
import { useFormat } from '../../text/useFormat';
import { useText } from '../../text/useText';
import type { DialogProps } from './ActionDialog';
import { ChangeDialog } from './ChangeDialog';

const USUAL = ['8h', '1d', '3d', '7d', '30d'];
const NOTICEABLE_MS = 3_600_000;

export function ExtendDialog(props: DialogProps): ReactElement {
  const { expiresAt, profile } = props.cluster;
  const t = useText();
  const format = useFormat();
  const limit = useProfile(profile)?.limits.lifetime;
  const left = Date.parse(expiresAt ?? '') - Date.now() || 0;
  const longest = durationSchema.safeParse(limit).data ?? Infinity;
  // A lifetime counts from now, so one that is shorter than the time left would bring the end closer.
  const choices = [...new Set([...USUAL, limit ?? []].flat())].filter(
    choice => {
      const ms = durationSchema.safeParse(choice).data ?? 0;
      return ms > left + NOTICEABLE_MS && ms <= longest;
    },
  );
  const [typed, setTyped] = useState<string>();
  const lifetime = typed ?? choices[0] ?? '';
  return (
    <ChangeDialog
      {...props}
      help={
        expiresAt &&
        t(
          props.cluster.protected
            ? 'dialog.expiresProtected'
            : 'dialog.expires',
          { time: format.dateTime(expiresAt) },
        )
      }
      change={lifetime.trim() ? { lifetime } : undefined}
      describe={changed => ({
        message: t(
          changed.protected ? 'dialog.extendedProtected' : 'dialog.extended',
          {
            time: format.dateTime(changed.expiresAt ?? ''),
          },
        ),
      })}
    >
      {findings => (
        <TextInput
          focusOnMount
          label={t('dialog.lifetime')}
          description={t('dialog.lifetimeHelp')}
          value={lifetime}
          onChange={setTyped}
          findings={findings}
        >
          <Flex align="center" gap="3">
            <Choices
              choices={choices.map(value => ({ value }))}
              value={lifetime}
              onChoose={setTyped}
            />
            <Limit limit={limit} />
          </Flex>
        </TextInput>
      )}
    </ChangeDialog>
  );
}
