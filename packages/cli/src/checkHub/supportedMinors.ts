import { valueOf } from './HubReader';
import type { HubSurvey } from './HubSurvey';

/** Such as `4.20`, newest first; empty when the hub does not say. */
export function supportedMinors(survey: HubSurvey): string[] {
  const text = valueOf(survey.supportedVersions)?.data?.['supported-versions'];
  return [...(text ?? '').matchAll(/"(\d+\.\d+)"/g)]
    .map(([, minor]) => minor)
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
}
