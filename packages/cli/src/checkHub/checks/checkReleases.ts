import { unread, type Check } from '../Check';
import { supportedMinors } from '../supportedMinors';

const title = 'Releases';

export const checkReleases: Check = survey => {
  if (survey.supportedVersions === 'hidden') {
    return unread(title, 'the ConfigMap supported-versions');
  }
  const minors = supportedMinors(survey);
  return minors.length > 0
    ? {
        title,
        result: 'ok',
        message: `It supports OpenShift ${minors.join(', ')}.`,
      }
    : {
        title,
        result: 'warning',
        message: `No ConfigMap ${survey.operatorNamespace}/supported-versions lists any, so an unsupported release cannot be refused beforehand.`,
        fix: 'The operator writes it when it starts: check that it runs.',
      };
};
