import type { Severity, Status } from 'backstage-plugin-hosted-clusters-common';
import type { Span, Style } from './Page';

const MARKS: Record<Status | Severity | 'ok', [string, Style]> = {
  healthy: ['✓', 'green'],
  progressing: ['…', 'cyan'],
  degraded: ['!', 'yellow'],
  unavailable: ['✗', 'red'],
  unknown: ['?', 'yellow'],
  error: ['✗', 'red'],
  warning: ['!', 'yellow'],
  info: ['i', 'cyan'],
  ok: ['✓', 'green'],
};

/** A coloured sign and then `text`, which is the state's own name unless given. */
export function mark(state: keyof typeof MARKS, text: string = state): Span {
  // A newer portal may know states that we do not.
  const [sign, style] = MARKS[state] ?? MARKS.unknown;
  return { text: `${sign} ${text}`, style };
}
