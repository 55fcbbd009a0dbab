import { useEffect, useRef } from 'react';
import type { FieldProps } from './useField';

/** Gives a field its first value, unless it has ever had one. */
export function useDefault(props: FieldProps, value: string | undefined): void {
  const settled = useRef(false);
  // On every render: of two fields that change in the same tick, the form keeps only the last.
  useEffect(() => {
    settled.current ||= props.formData !== undefined;
    if (!settled.current && value) {
      props.onChange(value);
    }
  });
}
