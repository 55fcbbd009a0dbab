import { SearchField } from '@backstage/ui';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { TYPING_PAUSE_MS } from '../live/useAnswer';
import { useText } from '../text/useText';
import styles from './fleet.module.css';

/** Reports its text when typing pauses, and follows `value` at all other times. */
export function Search(props: {
  value: string;
  onChange(value: string): void;
}): ReactElement {
  const t = useText();
  const [typed, setTyped] = useState<string>();
  const latest = useRef(props);
  latest.current = props;

  useEffect(() => {
    if (typed === undefined) {
      return undefined;
    }
    if (typed === props.value) {
      setTyped(undefined);
      return undefined;
    }
    const timer = setTimeout(
      () => latest.current.onChange(typed),
      TYPING_PAUSE_MS,
    );
    return () => clearTimeout(timer);
  }, [typed, props.value]);

  return (
    <SearchField
      className={styles.search}
      aria-label={t('fleet.search')}
      placeholder={t('fleet.searchHint')}
      value={typed ?? props.value}
      onChange={setTyped}
    />
  );
}
