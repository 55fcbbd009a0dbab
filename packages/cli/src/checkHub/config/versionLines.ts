import { valueOf } from '../HubReader';
import type { HubSurvey } from '../HubSurvey';
import { supportedMinors } from '../supportedMinors';
import { scalar } from './yamlLines';

const TAGGED = /^\S+\/\S+:(\d+\.\d+)\.\d+-(?:multi|x86_64)$/;
const USUAL_MINOR = '4.20';

/** A profile's releases. No registry is asked, so they come from what the hub offers or already runs. */
export function versionLines(survey: HubSurvey): string[] {
  const minors = supportedMinors(survey);
  const isUsable = (image = ''): boolean => {
    const minor = TAGGED.exec(image)?.[1];
    return (
      minor !== undefined && (minors.length === 0 || minors.includes(minor))
    );
  };

  const offersSome = valueOf(survey.imageSets)?.some(
    ({ metadata, spec }) =>
      metadata.labels?.visible === 'true' && isUsable(spec?.releaseImage),
  );
  if (offersSome) {
    return ["clusterImageSets: {} # The hub's visible ones."];
  }
  const running = new Set(
    valueOf(survey.hostedClusters)
      ?.map(({ spec }) => spec?.release?.image ?? '')
      .filter(isUsable),
  );
  if (running.size > 0) {
    return [
      "versions: # What the hub's clusters run.",
      ...[...running].sort().map(image => `  - ${scalar(image)}`),
    ];
  }
  // An operator lists minors that are not released yet.
  const minor =
    minors.length === 0 || minors.includes(USUAL_MINOR)
      ? USUAL_MINOR
      : minors[0];
  return ['versions:', `  - ${minor}.0 # EDIT: the release that you want.`];
}
