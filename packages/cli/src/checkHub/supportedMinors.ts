import { supportedVersionsIn } from 'backstage-plugin-hosted-clusters-node/internal';
import { valueOf } from './HubReader';
import type { HubSurvey } from './HubSurvey';

/** Such as `4.20`, newest first; empty when the hub does not say. */
export function supportedMinors(survey: HubSurvey): string[] {
  return supportedVersionsIn(valueOf(survey.supportedVersions));
}
