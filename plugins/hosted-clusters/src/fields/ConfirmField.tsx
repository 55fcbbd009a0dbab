import type { ReactElement } from 'react';
import { TextInput } from '../components/TextInput';
import { useText } from '../text/useText';
import { Frame } from './Frame';
import { useField, type FieldProps } from './useField';

export function ConfirmField(props: FieldProps): ReactElement {
  const t = useText();
  const { input, form } = useField(props);
  const onTheWay =
    String(form.cluster).startsWith(input.value) &&
    props.rawErrors.length === 0;
  return (
    <Frame of={props}>
      <TextInput
        {...input}
        label={props.schema.title ?? t('field.confirm')}
        description={t('field.confirmHelp')}
        findings={onTheWay ? [] : input.findings}
      />
    </Frame>
  );
}
