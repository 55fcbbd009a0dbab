import type { Config } from '@backstage/config';
import {
  builtInPlatforms,
  profilesSchema,
  type Platform,
  type Profile,
} from 'backstage-plugin-hosted-clusters-node/internal';
import { parseConfig } from '../config/parseConfig';

const PATH = 'hostedClusters.profiles';

/** The platforms that modules added come first, so that one can take a built-in one's place. */
export const allPlatforms = (added: Platform[]): Platform[] => [
  ...added,
  ...builtInPlatforms,
];

/** Reads `hostedClusters.profiles`. Bad config throws with each bad key's path. */
export function readProfiles(
  config: Config,
  { hubNames, platforms }: { hubNames: string[]; platforms: Platform[] },
): Profile[] {
  const schema = profilesSchema({
    hubNames,
    platforms: allPlatforms(platforms),
  });
  return parseConfig(schema, config.getOptional(PATH) ?? [], PATH);
}
