import { satisfies } from 'semver';
import { error } from '../../objects/findings';
import type { Check } from '../PreflightCheck';

/** Later releases name the marketplace image that their workers boot from. */
const WITHOUT_IMAGE = '<4.20.0-0';

export const checkAzureImage: Check<'nodePool' | 'release'> = ({
  nodePool,
  release,
}) => {
  const image = Object(nodePool.spec?.platform).azure?.image;
  return image &&
    !image.imageID &&
    !image.azureMarketplace &&
    satisfies(release?.version ?? '', WITHOUT_IMAGE, {
      includePrerelease: true,
    })
    ? [
        error(
          'version',
          `Release ${release?.version} names no Azure image, so no worker could start. Choose 4.20 or later, or ask an administrator to give the infrastructure set a bootImageID.`,
        ),
      ]
    : [];
};
