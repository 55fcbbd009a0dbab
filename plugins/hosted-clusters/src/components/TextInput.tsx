import { TextAreaField, TextField } from '@backstage/ui';
import type { PreflightFinding } from 'backstage-plugin-hosted-clusters-common';
import { useId, type ReactElement, type ReactNode } from 'react';
import styles from './components.module.css';
import { PreflightMessages } from './PreflightMessages';

export interface TextInputProps {
  label: string;
  value: string;
  onChange(value: string): void;
  onBlur?(): void;
  description?: string;
  placeholder?: string;
  findings?: PreflightFinding[];
  /** Makes it a text area of this height. */
  rows?: number;
  /** Puts label, input and children on one line. */
  inline?: boolean;
  isDisabled?: boolean;
  isRequired?: boolean;
  focusOnMount?: boolean;
  /** Hints and ready answers. */
  children?: ReactNode;
}

/** An input with what preflight found about its value. */
export function TextInput(props: TextInputProps): ReactElement {
  const {
    findings = [],
    rows,
    inline,
    focusOnMount,
    children,
    ...rest
  } = props;
  const messagesId = useId();
  const input = {
    ...rest,
    autoFocus: focusOnMount,
    autoComplete: 'off',
    spellCheck: 'false',
    isInvalid: findings.some(({ severity }) => severity === 'error'),
    // The browser's own validation would hold up the form with a bubble that says nothing.
    validationBehavior: 'aria' as const,
    'aria-describedby': messagesId,
  };
  return (
    <div className={inline ? styles.inlineInput : styles.input}>
      {rows ? (
        <TextAreaField {...input} rows={rows} />
      ) : (
        <TextField {...input} />
      )}
      {children}
      <PreflightMessages id={messagesId} findings={findings} />
    </div>
  );
}
