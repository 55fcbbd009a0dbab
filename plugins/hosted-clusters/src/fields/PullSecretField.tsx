import { useTemplateSecrets } from '@backstage/plugin-scaffolder-react';
import type { ReactElement } from 'react';
import { TextInput } from '../components/TextInput';
import { useText } from '../text/useText';
import { Frame } from './Frame';
import { OptionalFold } from './OptionalFold';
import { useField, type FieldProps } from './useField';
import { useSettingProfile } from './useSettingProfile';

/** Sets the task secret `pullSecret`. The form's own value, which is stored with the task, stays empty. */
export function PullSecretField(props: FieldProps): ReactElement | null {
  const t = useText();
  const { secrets, setSecrets } = useTemplateSecrets();
  const field = useField(props);
  const input = { ...field.input, value: secrets.pullSecret ?? '' };
  const { shown } = useSettingProfile(props.name, { ...field, input });
  return shown ? (
    <Frame of={props} dense>
      <OptionalFold
        title={props.schema.title ?? t('setting.pullSecret')}
        inUse={Boolean(input.value)}
        findings={input.findings}
      >
        <TextInput
          {...input}
          label={t('setting.pullSecretInput')}
          description={t('setting.pullSecretHelp')}
          rows={3}
          onChange={pullSecret => {
            setSecrets({ pullSecret });
            props.onChange(pullSecret ? '' : undefined);
          }}
        />
      </OptionalFold>
    </Frame>
  ) : null;
}
