import type { ReactElement } from 'react';
import { TextInput } from '../components/TextInput';
import { useText } from '../text/useText';
import { Frame } from './Frame';
import { NetworkInputs } from './NetworkInputs';
import { OptionalFold } from './OptionalFold';
import { ProxyInputs } from './ProxyInputs';
import { SHORT, ShortSetting } from './ShortSetting';
import { useField, type FieldProps } from './useField';
import { useSettingProfile } from './useSettingProfile';

const FOLDED = ['sshKey', 'network', 'proxy', 'admission'] as const;

/** Any optional field of a request. The name of its property in the template says which. */
export function SettingField(props: FieldProps): ReactElement | null {
  const t = useText();
  const field = useField(props);
  const { profile, shown } = useSettingProfile(props.name, field);
  const { input } = field;
  const { title } = props.schema;
  const short = SHORT.find(name => name === props.name);
  const folded = FOLDED.find(name => name === props.name);
  if (!shown) {
    return null;
  }
  return (
    <Frame of={props} dense>
      {short && (
        <ShortSetting
          name={short}
          schema={props.schema}
          field={field}
          profile={profile}
        />
      )}
      {folded && (
        <OptionalFold
          title={title ?? t(`setting.${folded}`)}
          inUse={Boolean(input.value)}
          findings={input.findings}
        >
          {folded === 'network' && (
            <NetworkInputs props={props} field={field} />
          )}
          {folded === 'proxy' && <ProxyInputs props={props} field={field} />}
          {(folded === 'sshKey' || folded === 'admission') && (
            <TextInput
              {...input}
              label={t(`setting.${folded}Input`)}
              description={t(`setting.${folded}Help`)}
              rows={folded === 'sshKey' ? 3 : 8}
            />
          )}
        </OptionalFold>
      )}
      {!short && !folded && (
        <TextInput {...input} label={title ?? props.name} />
      )}
    </Frame>
  );
}
