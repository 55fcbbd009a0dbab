import { Checkbox } from '@backstage/ui';
import { replacesWorkers } from 'backstage-plugin-hosted-clusters-common/internal';
import type { ReactElement } from 'react';
import { Plan } from '../components/Plan';
import { useText } from '../text/useText';
import type { Field, FieldProps } from './useField';
import { useOnAnotherCluster } from './useOnAnotherCluster';

/** The plan of a form's change. Its value is the user's consent, which a plan that replaces workers needs. */
export function PlanSetting({
  props,
  field: { form, plan = {}, allFindings },
}: {
  props: FieldProps;
  field: Field;
}): ReactElement | null {
  const t = useText();
  // Consent is for one cluster's workers.
  useOnAnotherCluster(form.cluster, () => {
    if (props.formData) {
      props.onChange(undefined);
    }
  });
  if (allFindings.some(({ severity }) => severity === 'error')) {
    return null;
  }
  return (
    <>
      <Plan plan={plan} />
      {replacesWorkers(plan) && (
        <Checkbox
          isSelected={props.formData === true}
          onChange={agreed => props.onChange(agreed || undefined)}
        >
          {t('plan.confirm')}
        </Checkbox>
      )}
    </>
  );
}
