import { useState, type ReactNode } from 'react';
import { useText } from '../text/useText';
import { TextButton } from './TextButton';

/** The start of a long list, and the button that shows the rest. */
export function useFirstFew<T>(
  items: T[],
  few: number,
): { shown: T[]; toggle: ReactNode } {
  const t = useText();
  const [all, setAll] = useState(false);
  return {
    shown: all ? items : items.slice(0, few),
    toggle: items.length > few && (
      <TextButton aria-expanded={all} onClick={() => setAll(!all)}>
        {all
          ? t('parts.showFewer')
          : t('parts.showAll', { total: String(items.length) })}
      </TextButton>
    ),
  };
}
