import { Button, Checkbox } from '@backstage/ui';
import { RiAddLine } from '@remixicon/react';
import type {
  Cluster,
  PoolTypeSummary,
} from 'backstage-plugin-hosted-clusters-common';
import { useState, type ReactElement } from 'react';
import { PoolTypeChoices } from '../components/PoolTypeChoices';
import { PreflightMessages } from '../components/PreflightMessages';
import { TextButton } from '../components/TextButton';
import { TextInput } from '../components/TextInput';
import { namesAPool } from '../pools/namesAPool';
import { workersAsTyped } from '../text/asTyped';
import { useText } from '../text/useText';
import styles from './fields.module.css';
import { withoutEmpty } from './partsOf';
import { REMOVE } from './requestOf';
import type { Field, FieldProps } from './useField';
import { useOnAnotherCluster } from './useOnAnotherCluster';

type Typed = { type?: string; workers?: string };
type Pools = Record<string, Typed | typeof REMOVE | undefined>;
type Row = Typed & { name: string };

/**
 * A row must not pass for a change to another pool. So a name that the cluster has is marked, and the second of two
 * that are alike gets a space. The backend refuses both.
 */
function withRows(
  others: Pools,
  rows: Row[],
  cluster?: Cluster,
): object | undefined {
  const pools = { ...others };
  for (const { name, ...pool } of rows.filter(withoutEmpty)) {
    let key = cluster && namesAPool(name, cluster) ? `${name} (taken)` : name;
    while (Object.hasOwn(pools, key)) {
      key += ' ';
    }
    pools[key] = withoutEmpty(pool) ?? { workers: '1' };
  }
  return withoutEmpty(pools);
}

/** The pools to add, and in a form that changes a cluster, those to scale or remove. */
export function PoolInputs({
  props,
  field: { cluster, form, input },
  types,
}: {
  props: FieldProps;
  field: Field;
  types?: PoolTypeSummary[];
}): ReactElement {
  const t = useText();
  const value = (props.formData ?? {}) as Pools;
  const existing = cluster?.pools ?? {};
  const [edited, setEdited] = useState<Row[]>();
  const rows =
    edited ??
    Object.entries(value)
      .filter(([name, pool]) => !(name in existing) && pool !== REMOVE)
      .map(([name, pool]) => ({ name, ...(pool as Typed) }));
  const changed: Pools = Object.fromEntries(
    Object.keys(existing).map(name => [name, value[name]]),
  );

  // The edits of a cluster's own pools do not carry over to the next one that is picked.
  useOnAnotherCluster(form.cluster, () => {
    if (props.formData) {
      props.onChange(withRows({}, rows));
    }
  });

  // A row may have been typed before its cluster was known.
  useOnAnotherCluster(cluster?.id, () => {
    if (edited?.length) {
      props.onChange(withRows({}, edited, cluster));
    }
  });

  function update(nextRows: Row[], next: Pools = {}): void {
    setEdited(nextRows);
    props.onChange(withRows({ ...changed, ...next }, nextRows, cluster));
  }
  const edit = (row: Row, edits: Partial<Row>): void =>
    update(rows.map(each => (each === row ? { ...row, ...edits } : each)));

  return (
    <>
      {Object.entries(existing).map(([name, pool]) => (
        <TextInput
          key={name}
          inline
          label={t('pools.one', { name })}
          placeholder={workersAsTyped(pool.autoscaling ?? pool.workers)}
          isDisabled={value[name] === REMOVE}
          value={(value[name] as Typed | undefined)?.workers ?? ''}
          onChange={workers =>
            update(rows, { [name]: withoutEmpty({ workers }) })
          }
        >
          {!pool.madeOnHub && (
            <Checkbox
              isSelected={value[name] === REMOVE}
              onChange={remove =>
                update(rows, { [name]: remove ? REMOVE : undefined })
              }
            >
              {t('pools.removeOne', { name })}
            </Checkbox>
          )}
        </TextInput>
      ))}
      {rows.map((row, index) => (
        <div key={index} className={styles.pool}>
          <PoolTypeChoices
            types={types}
            value={row.type ?? ''}
            onChoose={type =>
              edit(row, {
                type,
                ...(row.name === (row.type ?? '') && { name: type }),
              })
            }
          />
          <div className={styles.pair}>
            <TextInput
              label={t('pools.name')}
              value={row.name}
              onChange={name => edit(row, { name })}
            />
            <TextInput
              label={t('pools.workers')}
              placeholder="1"
              value={String(row.workers ?? '')}
              onChange={workers => edit(row, { workers })}
            />
          </div>
          <TextButton onClick={() => update(rows.filter(each => each !== row))}>
            {t('pools.leaveOut')}
          </TextButton>
        </div>
      ))}
      <PreflightMessages findings={input.findings} />
      <div>
        <Button
          variant="secondary"
          iconStart={<RiAddLine aria-hidden />}
          isDisabled={input.isDisabled}
          onPress={() => update([...rows, { name: '' }])}
        >
          {t('action.addPool')}
        </Button>
      </div>
    </>
  );
}
