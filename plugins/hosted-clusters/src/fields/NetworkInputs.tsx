import type { ReactElement } from 'react';
import { PreflightMessages } from '../components/PreflightMessages';
import { TextInput } from '../components/TextInput';
import { useText } from '../text/useText';
import styles from './fields.module.css';
import { partsOf } from './partsOf';
import type { Field, FieldProps } from './useField';

export function NetworkInputs({
  props,
  field,
}: {
  props: FieldProps;
  field: Field;
}): ReactElement {
  const t = useText();
  const { input, others } = partsOf(props, field, [
    'clusterCidr',
    'serviceCidr',
  ]);
  return (
    <>
      <div className={styles.pair}>
        <TextInput
          {...input('clusterCidr')}
          label={t('setting.clusterCidr')}
          description={t('setting.clusterCidrHelp')}
        />
        <TextInput
          {...input('serviceCidr')}
          label={t('setting.serviceCidr')}
          description={t('setting.serviceCidrHelp')}
        />
      </div>
      <PreflightMessages findings={others} />
    </>
  );
}
