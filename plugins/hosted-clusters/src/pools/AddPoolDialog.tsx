import type { PreflightFinding } from 'backstage-plugin-hosted-clusters-common';
import { useState, type ReactElement } from 'react';
import type { DialogProps } from '../actions/dialogs/ActionDialog';
import { PlannedChangeDialog } from '../actions/dialogs/PlannedChangeDialog';
import { PoolTypeChoices } from '../components/PoolTypeChoices';
import { TextInput } from '../components/TextInput';
import { useProfile } from '../live/useProfile';
import { useText } from '../text/useText';
import { namesAPool } from './namesAPool';

export function AddPoolDialog(props: DialogProps): ReactElement {
  const t = useText();
  const types = useProfile(props.cluster.profile)?.poolTypes;
  // As it was when the dialog opened, so that the new pool does not take its own name.
  const [{ cluster, health }] = useState(props);
  const [type, setType] = useState('');
  const [typed, setTyped] = useState<string>();
  const [workers, setWorkers] = useState('1');
  const name = (typed ?? type).trim().toLowerCase();
  const taken: PreflightFinding[] = namesAPool(name, cluster, health)
    ? [
        {
          severity: 'error',
          field: 'pools',
          message: t('pools.taken', { name }),
        },
      ]
    : [];
  return (
    <PlannedChangeDialog
      {...props}
      submitLabel={t('pools.add')}
      change={
        name && taken.length === 0
          ? { pools: { [name]: { type: type || undefined, workers } } }
          : undefined
      }
      describe={() => t('pools.added', { name })}
    >
      {findings => (
        <>
          <PoolTypeChoices types={types} value={type} onChoose={setType} />
          <TextInput
            focusOnMount
            label={t('pools.name')}
            value={typed ?? type}
            onChange={setTyped}
            findings={[
              ...taken,
              ...findings.filter(({ field }) => !field.includes('workers')),
            ]}
          />
          <TextInput
            label={t('setting.workers')}
            description={t('pools.workersHelp')}
            value={workers}
            onChange={setWorkers}
            findings={findings.filter(({ field }) => field.includes('workers'))}
          />
        </>
      )}
    </PlannedChangeDialog>
  );
}
