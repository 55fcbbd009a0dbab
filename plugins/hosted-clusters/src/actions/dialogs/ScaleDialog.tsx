import { Switch } from '@backstage/ui';
import { useState, type ReactElement } from 'react';
import { Limit } from '../../components/Limit';
import { TextInput } from '../../components/TextInput';
import { useProfile } from '../../live/useProfile';
import { useText } from '../../text/useText';
import type { DialogProps } from './ActionDialog';
import { ChangeDialog } from './ChangeDialog';

export function ScaleDialog(props: DialogProps): ReactElement {
  const { cluster, health } = props;
  const size =
    cluster.choices?.workers ?? cluster.autoscaling ?? cluster.workers;
  const autoscaling = typeof size === 'object' ? size : undefined;
  const workers = (typeof size === 'number' && size) || 1;
  const pools = health.nodePools ?? [];
  const t = useText();
  const limit = useProfile(cluster.profile)?.limits.workers;
  const [autoscale, setAutoscale] = useState(Boolean(autoscaling));
  const [min, setMin] = useState(String(autoscaling?.min ?? workers));
  const [most, setMost] = useState(String(autoscaling?.max ?? workers));
  // As typed: the backend reads numbers from text, and explains what is not one.
  const range = { min, max: most } as unknown as { min: number; max: number };
  const none = !autoscale && /^0+$/.test(most.trim());
  const sizes = pools.map(({ name, desired }) => {
    const pool = { name, workers: String(desired) };
    const bounds = Object.values(cluster.pools ?? {}).find(
      ({ nodePool }) => nodePool === name,
    )?.autoscaling;
    return bounds
      ? t('dialog.poolRange', {
          ...pool,
          min: String(bounds.min),
          max: String(bounds.max),
        })
      : t('dialog.poolSize', pool);
  });
  return (
    <ChangeDialog
      {...props}
      showPlan
      help={
        pools.length > 1
          ? t('dialog.total', { pools: sizes.join(', ') })
          : undefined
      }
      change={
        most.trim() && !none ? { workers: autoscale ? range : most } : undefined
      }
      describe={() => ({ message: t('dialog.scaled') })}
    >
      {findings => (
        <>
          {autoscale && (
            <TextInput
              label={t('dialog.min')}
              value={min}
              onChange={setMin}
              findings={findings.filter(({ field }) => field === 'workers.min')}
            />
          )}
          <TextInput
            focusOnMount
            label={autoscale ? t('dialog.max') : t('setting.workers')}
            value={most}
            onChange={setMost}
            findings={
              none
                ? [
                    {
                      severity: 'error',
                      field: 'workers',
                      message: t('dialog.zero'),
                    },
                  ]
                : findings.filter(({ field }) => field !== 'workers.min')
            }
          >
            <Limit limit={limit} />
          </TextInput>
          <Switch
            label={t('dialog.autoscale')}
            isSelected={autoscale}
            onChange={setAutoscale}
          />
        </>
      )}
    </ChangeDialog>
  );
}
