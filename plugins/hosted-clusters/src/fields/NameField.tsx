import type { ReactElement } from 'react';
import { TextInput } from '../components/TextInput';
import { useText } from '../text/useText';
import { Frame } from './Frame';
import { useField, type FieldProps } from './useField';

export function NameField(props: FieldProps): ReactElement {
  const t = useText();
  const { input } = useField(props);
  return (
    <Frame of={props}>
      <TextInput
        {...input}
        label={props.schema.title ?? t('field.name')}
        description={t('field.nameHelp')}
      />
    </Frame>
  );
}
