import type { JsonObject } from '@backstage/types';
import type { PreflightFinding } from 'backstage-plugin-hosted-clusters-common';
import type { Field, FieldProps } from './useField';

export interface Parts<Key extends string> {
  /** Props for the `TextInput` of one key. */
  input(key: Key): Omit<Field['input'], 'isRequired'>;
  /** The findings that are about no single key. */
  others: PreflightFinding[];
}

/** Splits a field whose value is an object of texts into an input for each. */
export function partsOf<Key extends string>(
  props: FieldProps,
  { input }: Field,
  keys: Key[],
): Parts<Key> {
  const values = (
    typeof props.formData === 'object' ? (props.formData ?? {}) : {}
  ) as JsonObject;
  const isAbout = (key: string, { field }: PreflightFinding): boolean =>
    field.startsWith(`${props.name}.${key}`);
  return {
    input: key => ({
      value: String(values[key] ?? ''),
      isDisabled: input.isDisabled,
      findings: input.findings.filter(finding => isAbout(key, finding)),
      onChange(text) {
        const entries = Object.entries({ ...values, [key]: text }).filter(
          ([, value]) => value,
        );
        props.onChange(
          entries.length > 0 ? Object.fromEntries(entries) : undefined,
        );
      },
    }),
    others: input.findings.filter(
      finding => !keys.some(key => isAbout(key, finding)),
    ),
  };
}
