import type { Severity } from 'backstage-plugin-hosted-clusters-common';
import type { HubSurvey } from './HubSurvey';

export interface CheckResult {
  title: string;
  result: Severity | 'ok';
  message: string;
  fix?: string;
  /** A command that applies the fix. */
  command?: string;
}

export type Check = (survey: HubSurvey) => CheckResult | CheckResult[];

/** What we could not read is neither right nor wrong. */
export const unread = (title: string, what: string): CheckResult => ({
  title,
  result: 'warning',
  message: `Not checked: ${what} could not be read.`,
  fix: 'Grant the rights to view, and run this again.',
});
